#include <gtelight/math.h>

#include "math/fixed.h"

static int64_t row_times(const int16_t row[3], int32_t x, int32_t y, int32_t z) {
    return (int64_t)row[0] * x + (int64_t)row[1] * y + (int64_t)row[2] * z;
}

// Rounds a product of three fixed-point factors.
static int16_t from_cubed(int64_t product) {
    return (int16_t)((product + (1 << 23)) >> 24);
}

gtl_mat3 gtl_mat3_rotation(int32_t about_x, int32_t about_y, int32_t about_z) {
    int32_t sx = gtl_sin(about_x), cx = gtl_cos(about_x);
    int32_t sy = gtl_sin(about_y), cy = gtl_cos(about_y);
    int32_t sz = gtl_sin(about_z), cz = gtl_cos(about_z);
    const int64_t one = GTL_ONE;
    gtl_mat3 rotation;
    rotation.m[0][0] = from_cubed(cy * cz * one);
    rotation.m[0][1] = from_cubed((int64_t)(sx * sy) * cz - cx * sz * one);
    rotation.m[0][2] = from_cubed((int64_t)(cx * sy) * cz + sx * sz * one);
    rotation.m[1][0] = from_cubed(cy * sz * one);
    rotation.m[1][1] = from_cubed((int64_t)(sx * sy) * sz + cx * cz * one);
    rotation.m[1][2] = from_cubed((int64_t)(cx * sy) * sz - sx * cz * one);
    rotation.m[2][0] = (int16_t)-sy;
    rotation.m[2][1] = from_cubed(sx * cy * one);
    rotation.m[2][2] = from_cubed(cx * cy * one);
    return rotation;
}

gtl_mat3 gtl_mat3_scale(int16_t x, int16_t y, int16_t z) {
    gtl_mat3 scale = GTL_MAT3_IDENTITY;
    scale.m[0][0] = x;
    scale.m[1][1] = y;
    scale.m[2][2] = z;
    return scale;
}

gtl_mat3 gtl_mat3_transpose(const gtl_mat3 *matrix) {
    gtl_mat3 transposed;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            transposed.m[row][column] = matrix->m[column][row];
        }
    }
    return transposed;
}

gtl_mat3 gtl_mat3_multiply(const gtl_mat3 *outer, const gtl_mat3 *inner) {
    gtl_mat3 product;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            int64_t sum = row_times(outer->m[row], inner->m[0][column], inner->m[1][column],
                                    inner->m[2][column]);
            product.m[row][column] = saturate_i16((int32_t)((sum + GTL_ONE / 2) >> 12));
        }
    }
    return product;
}

gtl_vec3 gtl_mat3_apply(const gtl_mat3 *matrix, gtl_vec3 vector) {
    int16_t out[3];
    for (int row = 0; row < 3; row++) {
        int64_t sum = row_times(matrix->m[row], vector.x, vector.y, vector.z);
        out[row] = saturate_i16((int32_t)(sum >> 12));
    }
    return (gtl_vec3){out[0], out[1], out[2], 0};
}

gtl_point gtl_transform_apply(const gtl_transform *transform, gtl_point point) {
    int32_t out[3];
    for (int row = 0; row < 3; row++) {
        out[row] = (int32_t)(row_times(transform->matrix.m[row], point.x, point.y, point.z) >> 12);
    }
    const gtl_point *offset = &transform->translation;
    return (gtl_point){add_i32(out[0], offset->x), add_i32(out[1], offset->y),
                       add_i32(out[2], offset->z)};
}

gtl_point gtl_transform_undo(const gtl_transform *transform, gtl_point point) {
    const gtl_point *offset = &transform->translation;
    const gtl_transform back = {gtl_mat3_transpose(&transform->matrix), {0, 0, 0}};
    return gtl_transform_apply(&back, (gtl_point){subtract_i32(point.x, offset->x),
                                                  subtract_i32(point.y, offset->y),
                                                  subtract_i32(point.z, offset->z)});
}

gtl_transform gtl_transform_multiply(const gtl_transform *outer, const gtl_transform *inner) {
    gtl_transform product;
    product.matrix = gtl_mat3_multiply(&outer->matrix, &inner->matrix);
    product.translation = gtl_transform_apply(outer, inner->translation);
    return product;
}
