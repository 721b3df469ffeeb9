#include <gtelight/gtelight.h>
#include <math.h>

#include "support/support.h"

static const gtl_float3 UP = {0, 1, 0}, ZERO = {0}, WHITE = {1, 1, 1};

static double radians(double degrees) {
    return degrees * M_PI / 180;
}

// In the XY plane, from the normal UP toward +X.
static gtl_float3 leaning(double degrees) {
    return (gtl_float3){sin(radians(degrees)), cos(radians(degrees)), 0};
}

static float blinn(gtl_float3 to_light, gtl_float3 to_eye, float shininess) {
    return gtl_blinn_term(UP, to_light, gtl_half_vector(to_light, to_eye), shininess);
}

static gtl_float3 random_direction(random_state *random) {
    gtl_float3 vector;
    vector.x = random_between(random, -1000, 1000);
    vector.y = random_between(random, -1000, 1000);
    vector.z = random_between(random, 1, 1000);
    return gtl_unit_vector(vector);
}

// On the lesson's floor, `z` along its middle.
static float lesson_term(gtl_specular model, float shininess, float light_height, float z) {
    gtl_lamp lamp = {GTL_LAMP_POINT, WHITE, .position = {0, light_height, 0}};
    gtl_lighting lighting = {.lamps = &lamp, .lamp_count = 1, .eye = {0, 0, 3}};
    gtl_float3 color;
    gtl_shade(&lighting, &(gtl_finish){model, shininess, WHITE},
              &(gtl_surface_point){{0, -0.5f, z}, UP, ZERO}, 1, &color);
    return color.x;
}

static void phong_at_1_ends_at_a_rim_and_blinn_at_4_does_not(void **state) {
    // R.V = (0.25 + z (3 - z)) / lengths, which is zero at the rim.
    float rim = (3 - sqrtf(10)) / 2;
    assert_near(lesson_term(GTL_SPECULAR_PHONG, 1, 0, rim), 0, 1e-6);
    assert_true(lesson_term(GTL_SPECULAR_PHONG, 1, 0, rim + 0.05f) > 0.09f);
    float last = lesson_term(GTL_SPECULAR_BLINN, 4, 0, rim);
    assert_near(last, 0.25, 1e-5); // cos(45 degrees)^4
    for (int step = 1; step < 190; step++) {
        float z = rim - step * 0.05f, next = lesson_term(GTL_SPECULAR_BLINN, 4, 0, z);
        assert_true(lesson_term(GTL_SPECULAR_PHONG, 1, 0, z) == 0);
        assert_true(next > 0 && next < last && next > 0.75f * last);
        last = next;
    }
}

static void a_higher_light_moves_the_rim_away(void **state) {
    float rim = (3 - sqrtf(14)) / 2; // of 1.25 + z (3 - z)
    assert_true(lesson_term(GTL_SPECULAR_PHONG, 1, 2, rim + 0.01f) > 0);
    assert_true(lesson_term(GTL_SPECULAR_PHONG, 1, 2, rim - 0.01f) == 0);
}

static void in_one_plane_the_half_angle_is_half(void **state) {
    for (int light = -85; light <= 85; light += 5) {
        for (int eye = -85; eye <= 85; eye += 5) {
            double off_mirror = radians(eye + light);
            gtl_float3 half = gtl_half_vector(leaning(light), leaning(eye));
            assert_near(atan2(half.x, half.y), off_mirror / 2, 1e-6);
            assert_near(blinn(leaning(light), leaning(eye), 1), cos(off_mirror / 2), 1e-6);
            assert_near(gtl_phong_term(UP, leaning(light), leaning(eye), 1),
                        fmax(cos(off_mirror), 0), 1e-6);
        }
    }
}

static void a_distant_viewer_gives_one_half_vector(void **state) {
    gtl_lamp sun = {GTL_LAMP_DIRECTIONAL, WHITE, .to_light = leaning(-20)};
    gtl_lighting lighting = {.lamps = &sun,
                             .lamp_count = 1,
                             .distant_viewer = true,
                             .eye = {3, 2, 0},
                             .to_eye = leaning(60)};
    const gtl_finish finish = {GTL_SPECULAR_BLINN, 16, WHITE};
    const gtl_surface_point points[] = {
        {ZERO, UP, ZERO}, {{-9, 1, 4}, UP, ZERO}, {{5, 0, 2}, leaning(20), ZERO}};
    gtl_float3 colors[3];
    gtl_shade(&lighting, &finish, points, 3, colors);
    assert_near(colors[0].x, pow(cos(radians(20)), 16), 1e-5);
    assert_true(colors[1].x == colors[0].x);
    assert_near(colors[2].x, 1, 1e-5);

    lighting.distant_viewer = false;
    gtl_shade(&lighting, &finish, points, 3, colors);
    assert_true(fabsf(colors[1].x - colors[0].x) > 0.1f);
}

static void converted_exponents_halve_at_the_same_angle(void **state) {
    for (int step = 0; step < 14; step++) {
        float phong = ldexpf(0.25f, step), matched = gtl_blinn_shininess_for(phong);
        gtl_float3 to_eye = leaning(acos(pow(0.5, 1 / phong)) * 180 / M_PI);
        assert_near(gtl_phong_term(UP, UP, to_eye, phong), 0.5, 1e-3);
        assert_near(blinn(UP, to_eye, matched), 0.5, 1e-3);
        assert_near(gtl_phong_shininess_for(matched) / phong, 1, 1e-5);
    }
    assert_near(gtl_blinn_shininess_for(8), 32.7, 0.05);
    assert_near(gtl_blinn_shininess_for(1e6f), 4e6, 2);
    assert_true(gtl_blinn_shininess_for(0) == 0 && gtl_phong_shininess_for(2) == 0);
}

static void the_gate_is_a_ramp(void **state) {
    for (int step = -4; step <= 8; step++) {
        double facing = step / 128.0, angle = acos(facing) * 180 / M_PI;
        double expected = fmin(fmax(32 * facing, 0), 1);
        assert_near(gtl_phong_term(UP, leaning(angle), leaning(-angle), 4), expected, 1e-5);
        assert_near(gtl_blinn_term(UP, leaning(angle), UP, 4), expected, 1e-5);
    }
}

static void edge_cases_have_their_results(void **state) {
    assert_true(gtl_phong_term(UP, leaning(80), leaning(80), 0) == 1);
    assert_true(gtl_phong_term(UP, leaning(80), leaning(80), -3) == 1);
    assert_true(blinn(leaning(100), UP, 0) == 0);
    assert_true(blinn(leaning(30), leaning(210), 4) == 0);
    assert_true(blinn(leaning(30), leaning(210), 0) == 1);
    assert_true(blinn(UP, ZERO, 4) == 0 && blinn(ZERO, UP, 0) == 0);
    assert_true(gtl_phong_term(ZERO, UP, leaning(180), 4) == 0);
    assert_true(gtl_unit_vector((gtl_float3){1e-40f, 0, 0}).x == 1);
    assert_near(gtl_unit_vector((gtl_float3){3e38f, 3e38f, 0}).x, sqrt(0.5), 1e-6);

    gtl_lamp lamp = {GTL_LAMP_SPOT, WHITE, UP, .range = 1, .angle = 90};
    gtl_lighting lighting = {{0.25f, 0, 0}, &lamp, .lamp_count = 1};
    gtl_float3 color;
    gtl_shade(&lighting, &(gtl_finish){GTL_SPECULAR_BLINN, 0, WHITE},
              &(gtl_surface_point){ZERO, UP, WHITE}, 1, &color);
    assert_true(color.x == 0.25f && color.y == 0);
}

static void terms_stay_between_0_and_1(void **state) {
    random_state random = {4};
    for (int i = 0; i < 20000; i++) {
        gtl_float3 normal = random_direction(&random), to_light = random_direction(&random);
        gtl_float3 to_eye = i % 4 ? random_direction(&random) : (to_light = normal);
        float shininess = powf(10, random_between(&random, -3, 8));
        float phong = gtl_phong_term(normal, to_light, to_eye, shininess);
        float half = gtl_blinn_term(normal, to_light, gtl_half_vector(to_light, to_eye), shininess);
        assert_true(phong >= 0 && phong <= 1 && half >= 0 && half <= 1);
        assert_true(gtl_diffuse_term(normal, to_light) > 0 || phong + half == 0);
    }
}

static void lamps_fade_with_range_and_cone(void **state) {
    gtl_lamp lamp = {GTL_LAMP_POINT, .position = {0, 2, 0}};
    assert_true(gtl_lamp_ray(&lamp, (gtl_float3){1e9f, 0, 0}).strength == 1);
    lamp.range = 4;
    assert_near(gtl_lamp_ray(&lamp, ZERO).strength, 9.0 / 16, 1e-6);
    assert_true(gtl_lamp_ray(&lamp, (gtl_float3){0, -3, 0}).strength == 0);

    lamp = (gtl_lamp){GTL_LAMP_SPOT, .to_light = UP, .angle = 60, .inner_angle = 0};
    assert_near(gtl_lamp_ray(&lamp, leaning(180)).strength, 1, 1e-6);
    assert_near(gtl_lamp_ray(&lamp, leaning(acos(-0.75) * 180 / M_PI)).strength, 0.25, 1e-6);
    assert_true(gtl_lamp_ray(&lamp, leaning(119)).strength == 0);
    lamp.angle = lamp.inner_angle = 0.1f;
    assert_true(gtl_lamp_ray(&lamp, leaning(179.901)).strength == 1);
    assert_true(gtl_lamp_ray(&lamp, leaning(179.899)).strength == 0);
}

static void the_surface_colour_does_not_tint_the_highlight(void **state) {
    const gtl_lamp lamps[] = {{GTL_LAMP_DIRECTIONAL, {0.5f, 0.25f, 1}, .to_light = leaning(60)},
                              {GTL_LAMP_DIRECTIONAL, {0, 1, 0}, .to_light = UP}};
    gtl_lighting lighting = {{0.1f, 0.2f, 0.3f}, lamps, 2, true, .to_eye = leaning(-60)};
    gtl_float3 color;
    gtl_shade(&lighting, &(gtl_finish){GTL_SPECULAR_PHONG, 2, {1, 0.5f, 0.25f}},
              &(gtl_surface_point){ZERO, UP, {0.5f, 1, 0}}, 1, &color);
    assert_near(color.x, 0.5 * (0.1 + 0.25) + 0.5, 1e-6);
    assert_near(color.y, (0.2 + 0.125 + 1) + 0.5 * (0.25 + 0.25), 1e-6);
    assert_near(color.z, 0.25, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(phong_at_1_ends_at_a_rim_and_blinn_at_4_does_not),
        cmocka_unit_test(a_higher_light_moves_the_rim_away),
        cmocka_unit_test(in_one_plane_the_half_angle_is_half),
        cmocka_unit_test(a_distant_viewer_gives_one_half_vector),
        cmocka_unit_test(converted_exponents_halve_at_the_same_angle),
        cmocka_unit_test(the_gate_is_a_ramp),
        cmocka_unit_test(edge_cases_have_their_results),
        cmocka_unit_test(terms_stay_between_0_and_1),
        cmocka_unit_test(lamps_fade_with_range_and_cone),
        cmocka_unit_test(the_surface_colour_does_not_tint_the_highlight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
