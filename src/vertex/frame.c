#include "vertex/frame.h"

#include <gtelight/math.h>

#include "light/rig_registers.h"

enum { ROTATE = GTL_MULTIPLY(RT, V0, NONE) };

ALWAYS_INLINE void load_v0(gtl_gte *gte, uint32_t x, uint32_t y, uint32_t z) {
    gtl_gte_write(gte, GTL_VXY0, paired(x, y));
    gtl_gte_write(gte, GTL_VZ0, z);
}

ALWAYS_INLINE column read_sums(gtl_gte *gte) {
    column sums;
    sums.x = gtl_gte_result(gte, GTL_MAC1);
    sums.y = gtl_gte_result(gte, GTL_MAC2);
    sums.z = gtl_gte_result(gte, GTL_MAC3);
    return sums;
}

ALWAYS_INLINE void load_translation(gtl_gte *gte, column translation) {
    gtl_gte_write(gte, GTL_TRX, translation.x);
    gtl_gte_write(gte, GTL_TRY, translation.y);
    gtl_gte_write(gte, GTL_TRZ, translation.z);
}

ALWAYS_INLINE column translation_of(const gtl_transform *transform) {
    const gtl_point *point = &transform->translation;
    return (column){(uint32_t)point->x, (uint32_t)point->y, (uint32_t)point->z};
}

ALWAYS_INLINE void load_transform(gtl_gte *gte, const gtl_transform *transform) {
    matrix_words matrix = words_of(transform);
    column translation = translation_of(transform);
    load_matrix_words(gte, GTL_RT, matrix);
    load_translation(gte, translation);
}

// RT * point + TR. The GTE takes 16 bits at a time, so a far point's high bits go through apart.
ALWAYS_INLINE column transform_point(gtl_gte *gte, column point) {
    load_v0(gte, point.x, point.y, point.z);
    gtl_gte_start(gte, GTL_MULTIPLY(RT, V0, TR) | GTL_SF);
    column high = {(point.x + 0x8000) >> 16, (point.y + 0x8000) >> 16, (point.z + 0x8000) >> 16};
    column moved = read_sums(gte);
    if (__builtin_expect((high.x | high.y | high.z) != 0, false)) {
        load_v0(gte, high.x, high.y, high.z);
        gtl_gte_start(gte, ROTATE);
        high = read_sums(gte);
        moved = (column){moved.x + (high.x << 4), moved.y + (high.y << 4), moved.z + (high.z << 4)};
    }
    return moved;
}

// Leaves the inner matrix's columns in V0 to V2.
void gtl_compose(gtl_gte *gte, const gtl_transform *outer, const gtl_transform *inner,
                 gtl_transform *product) {
    load_transform(gte, outer);
    column a = transform_point(gte, translation_of(inner)), b, c;
    product->translation = (gtl_point){(int32_t)a.x, (int32_t)a.y, (int32_t)a.z};
    load_columns(gte, words_of(inner));
    multiply_columns(gte, RT, a, b, c);
    store_words(product, from_columns(a, b, c));
}

#define sum_of_products(gte, vector)                                                               \
    (gtl_gte_start(gte, GTL_MULTIPLY(RT, vector, NONE) | GTL_SF), sum_of_magnitudes(read_sums(gte)))

ALWAYS_INLINE int32_t sum_of_magnitudes(column sums) {
    return (int32_t)(magnitude((int32_t)sums.x) + magnitude((int32_t)sums.y) +
                     magnitude((int32_t)sums.z));
}

// No eigenvalue of M * transpose(M) exceeds its largest row sum; and if that is 1, as is the
// determinant, then M is a rotation.
ALWAYS_INLINE void measure(gtl_gte *gte, gtl_view_frame *frame) {
    matrix_words m = words_of(&frame->to_view);
    load_matrix_words(gte, GTL_RT, m);
    gtl_gte_write(gte, GTL_VXY0, m.m00_m01);
    gtl_gte_write(gte, GTL_VZ0, m.m02_m10);
    gtl_gte_write(gte, GTL_VXY1, m.m02_m10 >> 16 | m.m11_m12 << 16);
    gtl_gte_write(gte, GTL_VZ1, m.m11_m12 >> 16);
    gtl_gte_write(gte, GTL_VXY2, m.m20_m21);
    gtl_gte_write(gte, GTL_VZ2, m.m22);
    int32_t largest = sum_of_products(gte, V0);
    largest = max_i32(largest, sum_of_products(gte, V1));
    largest = max_i32(largest, sum_of_products(gte, V2));

    // OP crosses RT's diagonal, made here the first row, with IR, made the second.
    gtl_gte_write(gte, GTL_RT + 2, m.m00_m01 >> 16);
    gtl_gte_write(gte, GTL_RT + 4, m.m02_m10);
    gtl_gte_write(gte, GTL_IR1, m.m02_m10 >> 16);
    gtl_gte_write(gte, GTL_IR2, m.m11_m12);
    gtl_gte_write(gte, GTL_IR3, m.m11_m12 >> 16);
    gtl_gte_start(gte, GTL_OP);
    column across = read_sums(gte);
    int64_t volume = (int64_t)(int16_t)m.m20_m21 * (int32_t)across.x +
                     (int64_t)(int16_t)(m.m20_m21 >> 16) * (int32_t)across.y +
                     (int64_t)(int16_t)m.m22 * (int32_t)across.z;

    frame->mirrored = volume < 0;
    frame->rigid = largest <= GTL_ONE + RIGID_TOLERANCE &&
                   magnitude((int32_t)(volume >> 24)) >= GTL_ONE - RIGID_TOLERANCE;
    frame->stretch = with_stretch_margin(
        frame->rigid ? GTL_ONE : (gtl_sqrt((uint32_t)(largest + 3) << 10) + 1) << 1);
}

// Each light's direction against the object's axes, brought to unit length, at its old length.
gtl_light_rig gtl_rig_for_scaled_object(const gtl_light_rig *rig, const gtl_mat3 *to_world) {
    gtl_mat3 axes;
    for (int axis = 0; axis < 3; axis++) {
        gtl_vec3 unit =
            gtl_normalize(to_world->m[0][axis], to_world->m[1][axis], to_world->m[2][axis]);
        axes.m[axis][0] = unit.x;
        axes.m[axis][1] = unit.y;
        axes.m[axis][2] = unit.z;
    }
    gtl_light_rig local = gtl_light_rig_rotated(rig, &axes);
    for (int i = 0; i < 3; i++) {
        const gtl_vec3 *was = &rig->lights[i].to_light;
        int32_t length =
            (int32_t)gtl_sqrt((uint32_t)(was->x * was->x) + (uint32_t)(was->y * was->y) +
                              (uint32_t)(was->z * was->z));
        gtl_vec3 *direction = &local.lights[i].to_light;
        gtl_vec3 unit = gtl_normalize(direction->x, direction->y, direction->z);
        direction->x = saturate_i16(unit.x * length >> 12);
        direction->y = saturate_i16(unit.y * length >> 12);
        direction->z = saturate_i16(unit.z * length >> 12);
    }
    return local;
}

__attribute__((noinline)) static void
aim_lights_when_scaled(const gtl_light_rig *rig, const gtl_mat3 *to_world, uint32_t directions[5]) {
    const gtl_light_rig local = gtl_rig_for_scaled_object(rig, to_world);
    uint32_t colors[8];
    rig_to_registers(&local, directions, colors);
}

// LLM * M is gtl_light_rig_for_object, for M's columns in V0 to V2.
ALWAYS_INLINE matrix_words turned_lights(gtl_gte *gte) {
    column a, b, c;
    multiply_columns(gte, LLM, a, b, c);
    return from_columns(a, b, c);
}

void gtl_frame_enter(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                     gtl_view_frame *frame) {
    matrix_words lights = words_of(view->world.lights);
    load_matrix_words(gte, GTL_LLM, lights);
    gtl_compose(gte, &view->world.to_view, to_world, &frame->to_view);
    store_words(frame->lights, turned_lights(gte));
    measure(gte, frame);
    if (!frame->rigid) {
        aim_lights_when_scaled(&view->rig, &to_world->matrix, frame->lights);
    }
}

void gtl_frame_load(gtl_gte *gte, const gtl_view_frame *frame, const gtl_transform *rigid) {
    matrix_words matrix = words_of(frame->lights);
    load_matrix_words(gte, GTL_LLM, matrix);
    load_transform(gte, &frame->to_view);
    if (!rigid) {
        return;
    }
    matrix = words_of(rigid);
    column pivot = translation_of(rigid);
    if (pivot.x | pivot.y | pivot.z) {
        load_translation(gte, transform_point(gte, pivot));
    }
    if (!is_identity(matrix)) {
        column a, b, c;
        load_columns(gte, matrix);
        multiply_columns(gte, RT, a, b, c);
        matrix = from_columns(a, b, c);
        load_matrix_words(gte, GTL_RT, matrix);
        matrix = turned_lights(gte);
        load_matrix_words(gte, GTL_LLM, matrix);
    }
}

// Unshifted, this is exact, so meshes that differ only in origin meet without a crack.
void gtl_frame_move_origin(gtl_gte *gte, const gtl_vec3 *origin) {
    gtl_gte_load_vector(gte, GTL_VXY0, origin);
    gtl_gte_start(gte, ROTATE);
    column moved = read_sums(gte);
    moved.x += gtl_gte_read(gte, GTL_TRX);
    moved.y += gtl_gte_read(gte, GTL_TRY);
    moved.z += gtl_gte_read(gte, GTL_TRZ);
    load_translation(gte, moved);
}

ALWAYS_INLINE uint32_t negated_pair(uint32_t pair) {
    return ((0u - pair) & 0xFFFF) | (0u - (pair & 0xFFFF0000u));
}

void gtl_frame_turn_lights_over(gtl_gte *gte) {
    matrix_words lights;
    lights.m00_m01 = negated_pair(gtl_gte_read(gte, GTL_LLM));
    lights.m02_m10 = negated_pair(gtl_gte_result(gte, GTL_LLM + 1));
    lights.m11_m12 = negated_pair(gtl_gte_result(gte, GTL_LLM + 2));
    lights.m20_m21 = negated_pair(gtl_gte_result(gte, GTL_LLM + 3));
    lights.m22 = 0u - gtl_gte_result(gte, GTL_LLM + 4);
    load_matrix_words(gte, GTL_LLM, lights);
}

gtl_status gtl_view_load(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world) {
    gtl_view_frame frame;
    gtl_frame_enter(gte, view, to_world, &frame);
    gtl_frame_load(gte, &frame, NULL);
    load_light_colors(gte, view->light_colors);
    gtl_projection_load(gte, view->centre, view->focal_length);
    gtl_gte_write(gte, GTL_ZSF3, GTL_ONE / 3);
    gtl_gte_write(gte, GTL_ZSF4, GTL_ONE / 4);
    return gtl_fog_load(gte, &view->fog);
}
