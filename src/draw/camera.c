#include <gtelight/camera.h>
#include <gtelight/math.h>

#include "math/fixed.h"

static void set_row(gtl_mat3 *matrix, int row, gtl_vec3 vector) {
    matrix->m[row][0] = vector.x;
    matrix->m[row][1] = vector.y;
    matrix->m[row][2] = vector.z;
}

gtl_camera gtl_camera_look_at(gtl_point eye, gtl_point target, uint16_t focal_length) {
    int32_t x = subtract_i32(target.x, eye.x);
    int32_t y = subtract_i32(target.y, eye.y);
    int32_t z = subtract_i32(target.z, eye.z);
    gtl_vec3 forward = gtl_normalize(x, y, x | y | z ? z : 1);
    gtl_vec3 right = gtl_normalize(x | z ? z : 1, 0, subtract_i32(0, x));
    gtl_vec3 down = gtl_normalize(forward.y * right.z, forward.z * right.x - forward.x * right.z,
                                  -forward.y * right.x);
    gtl_camera camera;
    set_row(&camera.rotation, 0, right);
    set_row(&camera.rotation, 1, down);
    set_row(&camera.rotation, 2, forward);
    camera.focal_length = focal_length;
    camera.eye = eye;
    return camera;
}

uint16_t gtl_focal_length(int32_t angle, uint16_t pixels) {
    // cot(a / 2) = (1 + cos a) / sin a, which keeps an odd angle's last bit.
    angle = clamp_i32(angle, 1, GTL_TURN / 2 - 1);
    int32_t sine = gtl_sin(angle);
    int32_t length = (pixels * (GTL_ONE + gtl_cos(angle)) + sine) / (2 * sine);
    return (uint16_t)clamp_i32(length, GTL_MIN_FOCAL_LENGTH, GTL_MAX_FOCAL_LENGTH);
}
