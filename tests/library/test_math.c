#include <gtelight/gtelight.h>
#include <math.h>

#include "support/support.h"

static double radians(int angle) {
    return angle * 2 * M_PI / GTL_TURN;
}

static void sine_rounds_the_true_value_at_every_angle(void **state) {
    for (int angle = -2 * GTL_TURN; angle <= 2 * GTL_TURN; angle++) {
        assert_int_equal(gtl_sin(angle), lround(4096 * sin(radians(angle))));
        assert_int_equal(gtl_cos(angle), lround(4096 * cos(radians(angle))));
    }
    assert_int_equal(gtl_cos(INT32_MAX), gtl_cos(-1));
}

static void square_root_rounds_down(void **state) {
    for (uint32_t root = 1; root <= UINT16_MAX; root++) {
        assert_int_equal(gtl_sqrt(root * root), root);
        assert_int_equal(gtl_sqrt(root * root - 1), root - 1);
    }
    assert_int_equal(gtl_sqrt(UINT32_MAX), UINT16_MAX);
}

static int32_t any_size(random_state *random) {
    return (int32_t)random_word(random) >> random_between(random, 0, 31);
}

static void normalising_is_within_one_at_every_size(void **state) {
    random_state random = {1};
    for (int i = 0; i < 100000; i++) {
        int32_t x = i ? any_size(&random) : INT32_MIN, y = any_size(&random), z = any_size(&random);
        double scale = x || y || z ? 4096 / hypot(hypot(x, y), z) : 0;
        gtl_vec3 unit = gtl_normalize(x, y, z);
        assert_near(unit.x, x * scale, 1);
        assert_near(unit.y, y * scale, 1);
        assert_near(unit.z, z * scale, 1);
    }
}

static void turn(double *a, double *b, int angle) {
    double was = *a;
    *a = was * cos(radians(angle)) - *b * sin(radians(angle));
    *b = was * sin(radians(angle)) + *b * cos(radians(angle));
}

static void rotation_turns_about_x_then_y_then_z(void **state) {
    random_state random = {2};
    for (int i = 0; i < 3000; i++) {
        int angles[3] = {any_size(&random) % 9000, any_size(&random) % 9000, (int)i};
        gtl_mat3 rotation = gtl_mat3_rotation(angles[0], angles[1], angles[2]);
        double axis[3] = {0};
        axis[i % 3] = 4096;
        turn(&axis[1], &axis[2], angles[0]);
        turn(&axis[2], &axis[0], angles[1]);
        turn(&axis[0], &axis[1], angles[2]);
        for (int row = 0; row < 3; row++) {
            assert_near(rotation.m[row][i % 3], axis[row], 2);
        }
    }
}

static void products_shift_down_and_saturate(void **state) {
    gtl_mat3 half = gtl_mat3_scale(2048, 2048, INT16_MAX);
    gtl_vec3 scaled = gtl_mat3_apply(&half, (gtl_vec3){3, -3, INT16_MIN, 0});
    assert_memory_equal(&scaled, &((gtl_vec3){1, -2, INT16_MIN, 0}), sizeof scaled);
    gtl_vec3 low = {INT16_MIN, INT16_MIN, INT16_MIN, 0};
    assert_int_equal(gtl_vec3_dot(low, low), 3 << 18);
    gtl_vec3 z = gtl_vec3_cross((gtl_vec3){GTL_ONE, 0, 0, 0}, (gtl_vec3){0, GTL_ONE, 0, 0});
    assert_memory_equal(&z, &((gtl_vec3){0, 0, GTL_ONE, 0}), sizeof z);
}

static void a_child_follows_its_parent(void **state) {
    gtl_transform parent = {gtl_mat3_rotation(0, 0, GTL_TURN / 4), {1000000, 0, 0}};
    gtl_transform child = {gtl_mat3_scale(2 * GTL_ONE, GTL_ONE, GTL_ONE), {100, 0, 7}};
    gtl_transform both = gtl_transform_multiply(&parent, &child);
    gtl_point moved = gtl_transform_apply(&both, (gtl_point){10, 1, 0});
    assert_memory_equal(&moved, &((gtl_point){999999, 120, 7}), sizeof moved);
    moved = gtl_transform_undo(&parent, moved);
    assert_memory_equal(&moved, &((gtl_point){120, 1, 7}), sizeof moved);
}

static gtl_transform any_transform(random_state *random) {
    gtl_transform transform = {
        .translation = {any_size(random) / 2, any_size(random) / 2, any_size(random) / 2}};
    for (int i = 0; i < 9; i++) {
        transform.matrix.m[i / 3][i % 3] = (int16_t)random_between(random, INT16_MIN, INT16_MAX);
    }
    return transform;
}

static double row_product(const int16_t row[3], double x, double y, double z) {
    return floor((row[0] * x + row[1] * y + row[2] * z) / GTL_ONE);
}

static void products_on_the_gte_round_down_and_saturate(void **state) {
    random_state random = {4};
    gtl_gte gte;
    gtl_gte_init(&gte);
    for (int i = 0; i < 5000; i++) {
        const gtl_transform outer = any_transform(&random), inner = any_transform(&random);
        gtl_transform factors[] = {outer, inner, {GTL_MAT3_IDENTITY, {0, 0, 0}}};
        gtl_mat3 matrices[] = {outer.matrix, inner.matrix, GTL_MAT3_IDENTITY};
        gtl_transform *product = &factors[i % 3];
        gtl_gte_transform_multiply(&gte, &factors[0], &factors[1], product);
        gtl_gte_mat3_multiply(&gte, &matrices[0], &matrices[1], &matrices[i % 3]);
        assert_memory_equal(&matrices[i % 3], &product->matrix, sizeof(gtl_mat3));

        const gtl_point from = inner.translation, by = outer.translation, to = product->translation;
        const int64_t moved[] = {(int64_t)to.x - by.x, (int64_t)to.y - by.y, (int64_t)to.z - by.z};
        for (int row = 0; row < 3; row++) {
            const int16_t *left = outer.matrix.m[row], (*right)[3] = inner.matrix.m;
            assert_int_equal((uint32_t)moved[row],
                             (uint32_t)(int64_t)row_product(left, from.x, from.y, from.z));
            for (int at = 0; at < 3; at++) {
                double sum = row_product(left, right[0][at], right[1][at], right[2][at]);
                assert_near(product->matrix.m[row][at], fmax(fmin(sum, INT16_MAX), INT16_MIN), 0);
            }
        }
    }
}

static void a_camera_faces_its_target_upright(void **state) {
    random_state random = {3};
    for (int i = 0; i < 5000; i++) {
        gtl_point to = {any_size(&random) / 4, any_size(&random) / 4, any_size(&random) / 4};
        if (i % 10 == 0) {
            to.x = to.z = 0;
        }
        gtl_camera camera = gtl_camera_look_at((gtl_point){0}, to, 300);
        gtl_vec3 rows[3];
        for (int row = 0; row < 3; row++) {
            const int16_t *m = camera.rotation.m[row];
            rows[row] = (gtl_vec3){m[0], m[1], m[2], 0};
        }
        gtl_vec3 ahead = gtl_normalize(to.x, to.y, to.x || to.y || to.z ? to.z : 1);
        assert_near(gtl_vec3_dot(rows[2], ahead), GTL_ONE, 3);
        assert_near(gtl_vec3_dot(gtl_vec3_cross(rows[0], rows[1]), rows[2]), GTL_ONE, 6);
        assert_int_equal(rows[0].y, 0);
        assert_true(rows[1].y >= 0);
    }
}

static void focal_length_spans_the_angle(void **state) {
    for (int angle = 128; angle < 1600; angle++) {
        double exact = 120 / tan(radians(angle) / 2);
        assert_near(gtl_focal_length(angle, 240), exact, 0.5 + exact / 1000);
    }
    assert_int_equal(gtl_focal_length(0, 240), GTL_MAX_FOCAL_LENGTH);
    assert_int_equal(gtl_focal_length(GTL_TURN, 240), GTL_MIN_FOCAL_LENGTH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_rounds_the_true_value_at_every_angle),
        cmocka_unit_test(square_root_rounds_down),
        cmocka_unit_test(normalising_is_within_one_at_every_size),
        cmocka_unit_test(rotation_turns_about_x_then_y_then_z),
        cmocka_unit_test(products_shift_down_and_saturate),
        cmocka_unit_test(a_child_follows_its_parent),
        cmocka_unit_test(products_on_the_gte_round_down_and_saturate),
        cmocka_unit_test(a_camera_faces_its_target_upright),
        cmocka_unit_test(focal_length_spans_the_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
