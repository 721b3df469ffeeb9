#include "view/object.h"

#include <gtelight/math.h>

enum {
    ROTATE = GTL_MULTIPLY(RT, V0, NONE),
    RIGID_TOLERANCE = GTL_ONE / 256, // of each element of M * transpose(M)
};

static inline void load_v0(gtl_gte *gte, int16_t x, int16_t y, int16_t z) {
    gtl_gte_write(gte, GTL_VXY0, gtl_pair_word(x, y));
    gtl_gte_write(gte, GTL_VZ0, (uint32_t)z);
}

static inline gtl_point read_sums(gtl_gte *gte) {
    return (gtl_point){(int32_t)gtl_gte_result(gte, GTL_MAC1),
                       (int32_t)gtl_gte_result(gte, GTL_MAC2),
                       (int32_t)gtl_gte_result(gte, GTL_MAC3)};
}

static inline void read_column(gtl_gte *gte, gtl_mat3 *matrix, int column) {
    matrix->m[0][column] = (int16_t)gtl_gte_result(gte, GTL_IR1);
    matrix->m[1][column] = (int16_t)gtl_gte_result(gte, GTL_IR2);
    matrix->m[2][column] = (int16_t)gtl_gte_result(gte, GTL_IR3);
}

// The GTE takes 16 bits at a time, so the low 15 and the rest go through RT apart.
static gtl_point rotate_point(gtl_gte *gte, int32_t x, int32_t y, int32_t z) {
    load_v0(gte, (int16_t)(x & 0x7FFF), (int16_t)(y & 0x7FFF), (int16_t)(z & 0x7FFF));
    gtl_gte_start(gte, ROTATE | GTL_SF);
    gtl_point low = read_sums(gte);
    load_v0(gte, saturate_i16(x >> 15), saturate_i16(y >> 15), saturate_i16(z >> 15));
    gtl_gte_start(gte, ROTATE);
    gtl_point high = read_sums(gte);
    return (gtl_point){add_i32(low.x, (int32_t)((uint32_t)high.x << 3)),
                       add_i32(low.y, (int32_t)((uint32_t)high.y << 3)),
                       add_i32(low.z, (int32_t)((uint32_t)high.z << 3))};
}

// RT must hold `matrix`. No eigenvalue of M * transpose(M) exceeds its largest row sum.
static void measure_stretch(gtl_gte *gte, const gtl_mat3 *matrix, object_frame *frame) {
    uint32_t largest_sum = 0;
    frame->rigid = true;
    for (int row = 0; row < 3; row++) {
        load_v0(gte, matrix->m[row][0], matrix->m[row][1], matrix->m[row][2]);
        gtl_gte_start(gte, ROTATE | GTL_SF);
        gtl_point products = read_sums(gte);
        int32_t own = row == 0 ? products.x : row == 1 ? products.y : products.z;
        uint32_t sum = magnitude(products.x) + magnitude(products.y) + magnitude(products.z);
        frame->rigid &= own >= GTL_ONE - RIGID_TOLERANCE && sum <= GTL_ONE + RIGID_TOLERANCE;
        largest_sum = sum > largest_sum ? sum : largest_sum;
    }
    // The margin also covers the length of the frustum's normals.
    uint32_t stretch = frame->rigid ? GTL_ONE : (gtl_sqrt((largest_sum + 3) << 10) + 1) << 1;
    frame->stretch = stretch + stretch / 256 + 1;
}

static bool is_mirrored(const gtl_mat3 *matrix) {
    const int16_t(*m)[3] = matrix->m;
    return (int64_t)m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) +
               (int64_t)m[0][1] * (m[1][2] * m[2][0] - m[1][0] * m[2][2]) +
               (int64_t)m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]) <
           0;
}

object_frame gtl_object_load_placement(gtl_gte *gte, const gtl_view *view,
                                       const gtl_transform *to_world, const gtl_vec3 *origin) {
    const gtl_camera *camera = &view->camera;
    const gtl_mat3 *matrix = &to_world->matrix;
    gtl_mat3 to_view;
    gtl_gte_load_matrix(gte, GTL_RT, &camera->rotation);
    for (int column = 0; column < 3; column++) {
        load_v0(gte, matrix->m[0][column], matrix->m[1][column], matrix->m[2][column]);
        gtl_gte_start(gte, ROTATE | GTL_SF);
        read_column(gte, &to_view, column);
    }
    gtl_point pivot = rotate_point(gte, subtract_i32(to_world->translation.x, camera->eye.x),
                                   subtract_i32(to_world->translation.y, camera->eye.y),
                                   subtract_i32(to_world->translation.z, camera->eye.z));

    // Unshifted, this is exact, so meshes that differ only in origin meet without a crack.
    gtl_gte_load_matrix(gte, GTL_RT, &to_view);
    gtl_gte_load_vector(gte, GTL_VXY0, origin);
    gtl_gte_start(gte, ROTATE);
    gtl_point offset = read_sums(gte);
    gtl_gte_write(gte, GTL_TRX, (uint32_t)add_i32(pivot.x, offset.x));
    gtl_gte_write(gte, GTL_TRY, (uint32_t)add_i32(pivot.y, offset.y));
    gtl_gte_write(gte, GTL_TRZ, (uint32_t)add_i32(pivot.z, offset.z));

    object_frame frame;
    measure_stretch(gte, &to_view, &frame);
    frame.mirrored = is_mirrored(&to_view);
    return frame;
}

// Each light's direction against the object's axes, brought to unit length, at its old length.
static gtl_light_rig rig_for_scaled_object(const gtl_light_rig *rig, const gtl_mat3 *to_world) {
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

void gtl_object_load_lights(gtl_gte *gte, const gtl_view *view, const gtl_mat3 *to_world,
                            const object_frame *frame) {
    if (!frame->rigid) {
        gtl_light_rig local = rig_for_scaled_object(&view->rig, to_world);
        gtl_light_rig_load(gte, &local);
        return;
    }
    // LLM * M is gtl_light_rig_for_object, with the GTE doing the 27 products.
    gtl_mat3 directions;
    gtl_light_rig_load(gte, &view->rig);
    for (int column = 0; column < 3; column++) {
        load_v0(gte, to_world->m[0][column], to_world->m[1][column], to_world->m[2][column]);
        gtl_gte_start(gte, GTL_MULTIPLY(LLM, V0, NONE) | GTL_SF);
        read_column(gte, &directions, column);
    }
    gtl_gte_load_matrix(gte, GTL_LLM, &directions);
}

static inline uint32_t negated_pair(uint32_t pair) {
    return ((0u - pair) & 0xFFFF) | (0u - (pair & 0xFFFF0000u));
}

void gtl_object_turn_lights_over(gtl_gte *gte) {
    gtl_gte_write(gte, GTL_LLM, negated_pair(gtl_gte_read(gte, GTL_LLM)));
    gtl_gte_write(gte, GTL_LLM + 1, negated_pair(gtl_gte_read(gte, GTL_LLM + 1)));
    gtl_gte_write(gte, GTL_LLM + 2, negated_pair(gtl_gte_read(gte, GTL_LLM + 2)));
    gtl_gte_write(gte, GTL_LLM + 3, negated_pair(gtl_gte_read(gte, GTL_LLM + 3)));
    gtl_gte_write(gte, GTL_LLM + 4, negated_pair(gtl_gte_read(gte, GTL_LLM + 4)));
}

gtl_status gtl_view_load(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world) {
    static const gtl_vec3 no_origin = {0, 0, 0, 0};
    object_frame frame = gtl_object_load_placement(gte, view, to_world, &no_origin);
    gtl_object_load_lights(gte, view, &to_world->matrix, &frame);
    gtl_projection_load(gte, view->centre, view->camera.focal_length);
    gtl_gte_write(gte, GTL_ZSF3, GTL_ONE / 3);
    gtl_gte_write(gte, GTL_ZSF4, GTL_ONE / 4);
    return gtl_fog_load(gte, &view->fog);
}
