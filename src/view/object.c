#include "view/object.h"

#include <gtelight/math.h>

#include "light/rig_registers.h"
#include "view/matrix_words.h"

enum {
    ROTATE = GTL_MULTIPLY(RT, V0, NONE),
    RIGID_TOLERANCE = GTL_ONE / 256, // of each row of transpose(M) * M
};

ALWAYS_INLINE void load_v0(gtl_gte *gte, int32_t x, int32_t y, int32_t z) {
    gtl_gte_write(gte, GTL_VXY0, paired((uint32_t)x, (uint32_t)y));
    gtl_gte_write(gte, GTL_VZ0, (uint32_t)z);
}

ALWAYS_INLINE gtl_point read_sums(gtl_gte *gte) {
    gtl_point sums;
    sums.x = (int32_t)gtl_gte_result(gte, GTL_MAC1);
    sums.y = (int32_t)gtl_gte_result(gte, GTL_MAC2);
    sums.z = (int32_t)gtl_gte_result(gte, GTL_MAC3);
    return sums;
}

// The GTE takes 16 bits at a time, so the low 15 and the rest go through RT apart.
ALWAYS_INLINE gtl_point rotate_point(gtl_gte *gte, int32_t x, int32_t y, int32_t z) {
    load_v0(gte, x & 0x7FFF, y & 0x7FFF, z & 0x7FFF);
    gtl_gte_start(gte, ROTATE | GTL_SF);
    gtl_point low = read_sums(gte);
    load_v0(gte, x >> 15, y >> 15, z >> 15);
    gtl_gte_start(gte, ROTATE);
    gtl_point high = read_sums(gte);
    return (gtl_point){add_i32(low.x, (int32_t)((uint32_t)high.x << 3)),
                       add_i32(low.y, (int32_t)((uint32_t)high.y << 3)),
                       add_i32(low.z, (int32_t)((uint32_t)high.z << 3))};
}

// Under RT = transpose(M): a column's products with all three, summed.
ALWAYS_INLINE uint32_t column_products(gtl_gte *gte, uint32_t x, uint32_t y, uint32_t z) {
    load_v0(gte, (int32_t)x, (int32_t)y, (int32_t)z);
    gtl_gte_start(gte, ROTATE | GTL_SF);
    gtl_point products = read_sums(gte);
    return magnitude(products.x) + magnitude(products.y) + magnitude(products.z);
}

// For the matrix with these columns. Uses RT. No eigenvalue of transpose(M) * M exceeds its largest
// row sum; and if that is 1, as is the determinant, M is a rotation.
ALWAYS_INLINE void measure(gtl_gte *gte, column a, column b, column c, object_frame *frame) {
    matrix_words transposed = {paired(a.x, a.y), paired(a.z, b.x), paired(b.y, b.z),
                               paired(c.x, c.y), c.z};
    load_matrix_words(gte, GTL_RT, transposed);
    uint32_t largest = (uint32_t)max_i32((int32_t)column_products(gte, a.x, a.y, a.z),
                                         (int32_t)column_products(gte, b.x, b.y, b.z));
    largest = (uint32_t)max_i32((int32_t)largest, (int32_t)column_products(gte, c.x, c.y, c.z));

    // OP crosses RT's diagonal with IR.
    gtl_gte_write(gte, GTL_RT + 2, a.y);
    gtl_gte_write(gte, GTL_RT + 4, a.z);
    gtl_gte_write(gte, GTL_IR1, b.x);
    gtl_gte_write(gte, GTL_IR2, b.y);
    gtl_gte_write(gte, GTL_IR3, b.z);
    gtl_gte_start(gte, GTL_OP);
    gtl_point across = read_sums(gte);
    int64_t volume = (int64_t)across.x * (int32_t)c.x + (int64_t)across.y * (int32_t)c.y +
                     (int64_t)across.z * (int32_t)c.z;

    frame->mirrored = volume < 0;
    frame->rigid = largest <= GTL_ONE + RIGID_TOLERANCE &&
                   magnitude((int32_t)(volume >> 24)) >= GTL_ONE - RIGID_TOLERANCE;
    uint32_t stretch = frame->rigid ? GTL_ONE : (gtl_sqrt((largest + 3) << 10) + 1) << 1;
    frame->stretch = stretch + stretch / 256 + 1; // which also covers the frustum's normals
}

void gtl_object_load_placement(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                               const gtl_vec3 *origin, object_frame *frame) {
    const gtl_camera *camera = &view->camera;
    matrix_words rotation = words_of(camera);
    load_matrix_words(gte, GTL_RT, rotation);
    gtl_point pivot = rotate_point(gte, subtract_i32(to_world->translation.x, camera->eye.x),
                                   subtract_i32(to_world->translation.y, camera->eye.y),
                                   subtract_i32(to_world->translation.z, camera->eye.z));
    column a, b, c;
    load_columns(gte, words_of(to_world));
    multiply_columns(gte, RT, a, b, c);
    measure(gte, a, b, c, frame);
    rotation = from_columns(a, b, c);
    load_matrix_words(gte, GTL_RT, rotation);

    // Unshifted, this is exact, so meshes that differ only in origin meet without a crack.
    gtl_gte_load_vector(gte, GTL_VXY0, origin);
    gtl_gte_start(gte, ROTATE);
    gtl_point offset = read_sums(gte);
    gtl_gte_write(gte, GTL_TRX, (uint32_t)add_i32(pivot.x, offset.x));
    gtl_gte_write(gte, GTL_TRY, (uint32_t)add_i32(pivot.y, offset.y));
    gtl_gte_write(gte, GTL_TRZ, (uint32_t)add_i32(pivot.z, offset.z));
}

// Each light's direction against the object's axes, brought to unit length, at its old length.
__attribute__((noinline)) static void load_scaled_lights(gtl_gte *gte, const gtl_light_rig *rig,
                                                         const gtl_mat3 *to_world) {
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
    gtl_light_rig_load(gte, &local);
}

void gtl_object_load_lights(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                            const object_frame *frame) {
    if (!frame->rigid) {
        load_scaled_lights(gte, &view->rig, &to_world->matrix);
        return;
    }
    // LLM * M is gtl_light_rig_for_object, with the GTE doing the 27 products.
    column a, b, c;
    load_rig_registers(gte, view->light_registers);
    load_columns(gte, words_of(to_world));
    multiply_columns(gte, LLM, a, b, c);
    matrix_words directions = from_columns(a, b, c);
    load_matrix_words(gte, GTL_LLM, directions);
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
    object_frame frame;
    gtl_object_load_placement(gte, view, to_world, &no_origin, &frame);
    gtl_object_load_lights(gte, view, to_world, &frame);
    gtl_projection_load(gte, view->centre, view->camera.focal_length);
    gtl_gte_write(gte, GTL_ZSF3, GTL_ONE / 3);
    gtl_gte_write(gte, GTL_ZSF4, GTL_ONE / 4);
    return gtl_fog_load(gte, &view->fog);
}
