// Gathering sources into a rig.
#include "library/float_lights.h"
#include "library/random_surface.h"
#include "support/support.h"

enum { SIZE = 4000, MOST = 10, NORMALS = 24 };

static gtl_gte gte;
static gtl_vec3 normals[NORMALS];

static int set_up(void **state) {
    random_state random = {1};
    gtl_gte_init(&gte);
    for (int i = 0; i < NORMALS; i++) {
        normals[i] = random_unit(&random);
    }
    return 0;
}

// Green, in 255ths.
static double light_from(const gtl_light_rig *rig, gtl_vec3 normal) {
    double sum = rig->ambient[1];
    for (const gtl_light *light = rig->lights; light < rig->lights + 3; light++) {
        sum += fmax(gtl_vec3_dot(normal, light->to_light), 0) * light->color[1] / GTL_ONE;
    }
    return sum * 255 / GTL_ONE;
}

static double true_light(const gtl_gather_def *def, gtl_vec3 normal) {
    double sum = def->base ? light_from(def->base, normal) : 0;
    for (size_t i = 0; i < def->source_count; i++) {
        gtl_lamp lamp = float_lamp(&def->sources[i]);
        gtl_ray ray = gtl_lamp_ray(&lamp, float_point(def->centre));
        sum +=
            255 * lamp.color.y * ray.strength * gtl_diffuse_term(float_unit(normal), ray.to_light);
    }
    return sum;
}

static gtl_light_rig gathered(const gtl_gather_def *def) {
    gtl_light_rig rig;
    gtl_light_rig_gather(&gte, &rig, def);
    return rig;
}

static void random_sources(random_state *random, gtl_light_source *sources, size_t count,
                           int32_t size) {
    for (size_t i = 0; i < count; i++) {
        sources[i] = random_source(random, (gtl_lamp_type)random_between(random, 0, 2), size);
        random_light_color(random, GTL_ONE / 2, sources[i].color);
    }
}

static void three_lights_are_kept_as_they_are(void **state) {
    random_state random = {2};
    for (int turn = 0; turn < 2000; turn++) {
        gtl_light_source sources[3];
        const gtl_light_rig base = random_rig_of(&random, turn % 3);
        random_sources(&random, sources, 3, SIZE << turn % 15);
        gtl_gather_def def = {.base = &base, .sources = sources, .source_count = 3 - turn % 3};
        gtl_light_rig rig = gathered(&def);
        for (int i = 0; i < NORMALS; i++) {
            assert_near(light_from(&rig, normals[i]), true_light(&def, normals[i]), 2);
        }
    }
}

static void more_lights_are_approximated(void **state) {
    random_state random = {3};
    double error = 0, total = 0, bias = 0;
    for (int turn = 0; turn < 500; turn++) {
        gtl_light_source sources[8];
        random_sources(&random, sources, 8, SIZE);
        gtl_gather_def def = {.sources = sources, .source_count = 8};
        gtl_light_rig rig = gathered(&def);
        for (int i = 0; i < NORMALS; i++) {
            double expected = true_light(&def, normals[i]);
            error += fabs(light_from(&rig, normals[i]) - expected);
            bias += light_from(&rig, normals[i]) - expected;
            total += expected;
        }
    }
    print_message("mean error with eight lights: %.1f%%\n", 100 * error / total);
    assert_true(error < 0.2 * total);
    assert_near(bias / total, 0, 0.01);
}

// The mean error, as a part of the light, where point lights join a rig of three.
static double error_beside_a_full_rig(size_t count) {
    random_state random = {7};
    double error = 0, total = 0;
    for (int turn = 0; turn < 2000; turn++) {
        gtl_light_source sources[MOST];
        const gtl_light_rig base = random_rig_of(&random, 3);
        for (size_t i = 0; i < count; i++) {
            sources[i] = random_source(&random, GTL_LAMP_POINT, SIZE);
        }
        gtl_gather_def def = {.base = &base, .sources = sources, .source_count = count};
        gtl_light_rig rig = gathered(&def);
        for (int i = 0; i < NORMALS; i++) {
            double expected = true_light(&def, normals[i]);
            error += fabs(light_from(&rig, normals[i]) - expected);
            total += expected;
        }
    }
    print_message("mean error with a rig and %zu more: %.1f%%\n", count, 100 * error / total);
    return error / total;
}

static void a_full_rig_takes_point_lights(void **state) {
    assert_true(error_beside_a_full_rig(1) < 0.11);
    assert_true(error_beside_a_full_rig(2) < 0.12);
    assert_true(error_beside_a_full_rig(4) < 0.13);
}

// A bit for each source that has fewer than three brighter than itself.
static uint32_t brightest_three(const gtl_gather_def *def) {
    double brightness[MOST];
    for (size_t i = 0; i < def->source_count; i++) {
        gtl_lamp lamp = float_lamp(&def->sources[i]);
        brightness[i] = gtl_lamp_ray(&lamp, float_point(def->centre)).strength *
                        (lamp.color.x + lamp.color.y + lamp.color.z);
    }
    uint32_t chosen = 0;
    for (size_t i = 0; i < def->source_count; i++) {
        int brighter = 0;
        for (size_t j = 0; j < def->source_count; j++) {
            brighter += brightness[j] > brightness[i];
        }
        chosen |= (uint32_t)(brighter < 3) << i;
    }
    return chosen;
}

// Each step moves the object and every source one unit, a thousandth of the object's radius.
// One source goes through the object's centre, and another has a cone with a hard edge.
static void nothing_pops(void **state) {
    random_state random = {4};
    double largest = 0;
    int swaps = 0;
    for (int path = 0; path < 40; path++) {
        gtl_light_source sources[MOST];
        const gtl_light_rig base = random_rig_of(&random, path % 4);
        random_sources(&random, sources, MOST, SIZE);
        sources[0].position = (gtl_point){0, -SIZE, 0};
        sources[0].type = GTL_LAMP_POINT + path % 2;
        sources[1].type = GTL_LAMP_SPOT;
        sources[1].cos_inner = sources[1].cos_outer;
        gtl_gather_def def = {.base = &base,
                              .sources = sources,
                              .source_count = 2 + path % (MOST - 1),
                              .centre = {-SIZE, 0, 0},
                              .radius = 1000};
        gtl_light_rig before = gathered(&def);
        uint32_t chosen_before = 0;
        for (int step = 0; step < 2 * SIZE; step++) {
            def.centre.x++;
            for (int i = 0; i < MOST; i++) {
                *(i % 2 ? &sources[i].position.z : &sources[i].position.y) += 1;
            }
            gtl_light_rig rig = gathered(&def);
            uint32_t chosen = brightest_three(&def);
            swaps += step && chosen != chosen_before;
            chosen_before = chosen;
            for (int i = 0; i < NORMALS; i++) {
                largest = fmax(
                    largest, fabs(light_from(&rig, normals[i]) - light_from(&before, normals[i])));
            }
            before = rig;
        }
    }
    print_message("largest step: %.2f of 255, over %d changes of choice\n", largest, swaps);
    assert_true(swaps > 40);
    assert_true(largest < 2);
}

static void equal_lamps_overhead_still_light_from_above(void **state) {
    gtl_light_source sources[4];
    for (int i = 0; i < 4; i++) {
        sources[i] = (gtl_light_source){{i & 1 ? 500 : -500, -2000, i & 2 ? 500 : -500},
                                        .color = {900, 900, 900},
                                        .type = GTL_LAMP_POINT};
    }
    gtl_gather_def def = {.sources = sources, .source_count = 4};
    const gtl_light_rig rig = gathered(&def);
    const gtl_vec3 up = {0, -GTL_ONE, 0, 0}, down = {0, GTL_ONE, 0, 0};
    assert_near(light_from(&rig, up), true_light(&def, up), 5);
    assert_near(light_from(&rig, down), 0, 5);
}

static void sources_are_left_out_by_range_or_flag(void **state) {
    const gtl_light_source lamp = {{0, -100, 0}, .color = {900, 900, 900}, .type = GTL_LAMP_POINT};
    gtl_light_source sources[] = {lamp, lamp, lamp};
    sources[0].range = 100;
    sources[1].flags = GTL_SOURCE_BAKED;
    sources[2].flags = GTL_SOURCE_PER_VERTEX;
    gtl_light_rig rig = {.ambient = {1, 2, 3}};
    gtl_gather_def def = {&rig, sources, 2, .left_out_flags = GTL_SOURCE_BAKED};
    assert_false(gtl_light_rig_gather(&gte, &rig, &def));
    def.source_count = 3;
    assert_true(gtl_light_rig_gather(&gte, &rig, &def));
    assert_int_equal(rig.lights[0].color[0], 900);
    assert_int_equal(rig.lights[1].color[0], 0);
    assert_int_equal(rig.ambient[2], 3);
}

static void a_source_at_the_centre_is_ambient_light(void **state) {
    const gtl_light_source lamp = {.color = {4000, 2000, 0}, .type = GTL_LAMP_POINT};
    gtl_light_rig rig = gathered(&(gtl_gather_def){.sources = &lamp, .source_count = 1});
    assert_int_equal(rig.ambient[0], 1000);
    assert_int_equal(rig.lights[0].color[0], 0);
}

static void a_thousand_blazing_lights_do_not_wrap(void **state) {
    static gtl_light_source sources[1000];
    random_state random = {6};
    for (int i = 0; i < 1000; i++) {
        sources[i] =
            (gtl_light_source){random_offset(&random, 1 << 29),
                               .color = {INT16_MAX, INT16_MAX, INT16_MAX}, .type = GTL_LAMP_POINT};
    }
    gtl_light_rig rig = gathered(&(gtl_gather_def){.sources = sources, .source_count = 1000});
    for (int i = 0; i < NORMALS; i++) {
        assert_true(light_from(&rig, normals[i]) > 255);
    }
}

static void cones_take_angles(void **state) {
    for (int angle = 0; angle <= GTL_TURN / 2; angle++) {
        gtl_light_source spot;
        gtl_light_source_set_cone(&spot, angle, GTL_TURN);
        double radians = angle * 8 * atan(1) / GTL_TURN;
        assert_near(spot.cos_outer, GTL_CONE_ONE * cos(radians), 2 + 17 * sin(radians / 2));
        assert_int_equal(spot.cos_inner, spot.cos_outer);
    }
}

static void a_source_past_the_limit_does_not_wrap(void **state) {
    const gtl_light_source far = {
        {INT32_MAX, 0, 0}, .color = {GTL_ONE, GTL_ONE, GTL_ONE}, .type = GTL_LAMP_POINT};
    gtl_gather_def def = {.sources = &far, .source_count = 1, .centre = {-5, 0, 0}};
    assert_int_equal(gathered(&def).lights[0].to_light.x, GTL_ONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_lights_are_kept_as_they_are),
        cmocka_unit_test(a_source_past_the_limit_does_not_wrap),
        cmocka_unit_test(more_lights_are_approximated),
        cmocka_unit_test(a_full_rig_takes_point_lights),
        cmocka_unit_test(nothing_pops),
        cmocka_unit_test(equal_lamps_overhead_still_light_from_above),
        cmocka_unit_test(sources_are_left_out_by_range_or_flag),
        cmocka_unit_test(a_source_at_the_centre_is_ambient_light),
        cmocka_unit_test(a_thousand_blazing_lights_do_not_wrap),
        cmocka_unit_test(cones_take_angles),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
