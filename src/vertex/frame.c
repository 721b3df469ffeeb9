#include "vertex/frame.h"

#include <gtelight/math.h>

#include "light/rig_registers.h"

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
    load_matrix_words(gte, GTL_RT, m);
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

void gtl_frame_measure(gtl_gte *gte, gtl_view_frame *frame, const gtl_light_rig *rig,
                       const gtl_mat3 *to_world) {
    measure(gte, frame);
    if (!frame->rigid) {
        const gtl_light_rig local = gtl_rig_for_scaled_object(rig, to_world);
        uint32_t colors[8];
        rig_to_registers(&local, frame->lights, colors);
    }
}

void gtl_frame_descend(gtl_gte *gte, const gtl_view_frame *frame, const gtl_transform *rigid,
                       uint32_t lights[5]) {
    matrix_words matrix = words_of(rigid);
    const matrix_words directions = words_of(frame->lights);
    load_translation(gte, transform_point(gte, column_of(&rigid->translation)));
    if (is_identity(matrix)) {
        store_words(lights, directions);
        return;
    }
    column a, b, c;
    load_matrix_words(gte, GTL_LLM, directions);
    load_columns(gte, matrix);
    multiply_columns(gte, RT, a, b, c);
    matrix = from_columns(a, b, c);
    load_matrix_words(gte, GTL_RT, matrix);
    store_words(lights, turned_lights(gte));
}

// Unshifted, this is exact, so meshes that differ only in origin meet without a crack.
void gtl_frame_move_origin(gtl_gte *gte, const gtl_vec3 *origin) {
    gtl_gte_load_vector(gte, GTL_VXY0, origin);
    gtl_gte_start(gte, GTL_MULTIPLY(RT, V0, NONE));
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
