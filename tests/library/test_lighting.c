#include <gtelight/gtelight.h>
#include <math.h>

#include "support/support.h"

enum { FOCAL_LENGTH = 300 };

static const gtl_light_rig rig = {
    .lights = {{{0, 0, -GTL_ONE, 0}, {4096, 2048, 0}},
               {{2896, -2896, 0, 0}, {0, 1024, 3072}},
               {{-2365, 2365, 2365, 0}, {500, 600, 700}}},
    .ambient = {400, 300, 200},
};

static gtl_gte loaded_gte(void) {
    gtl_gte gte;
    gtl_gte_init(&gte);
    gtl_transform_load(&gte, &(gtl_transform){GTL_MAT3_IDENTITY, {0, 0, 3000}});
    gtl_projection_load(&gte, (gtl_xy){160, 120}, FOCAL_LENGTH);
    gtl_light_rig_load(&gte, &rig);
    return gte;
}

static gtl_vec3 any_vector(random_state *random, int reach) {
    return (gtl_vec3){random_between(random, -reach, reach), random_between(random, -reach, reach),
                      random_between(random, -reach, reach), (int16_t)random_word(random)};
}

static gtl_vec3 any_normal(random_state *random) {
    gtl_vec3 direction = any_vector(random, 1000);
    return gtl_normalize(direction.x, direction.y, direction.z);
}

static double light_on(gtl_vec3 normal, int channel) {
    double sum = rig.ambient[channel];
    for (int i = 0; i < 3; i++) {
        gtl_vec3 to = rig.lights[i].to_light;
        double cosine = (normal.x * to.x + normal.y * to.y + normal.z * to.z) / (4096.0 * 4096);
        sum += fmax(cosine, 0) * rig.lights[i].color[channel];
    }
    return sum / 4096;
}

static void assert_same_vertex(gtl_projected_lit a, gtl_projected_lit b) {
    assert_int_equal(gtl_xy_word(a.screen), gtl_xy_word(b.screen));
    assert_int_equal(a.depth, b.depth);
    assert_int_equal(gtl_color_word(a.color), gtl_color_word(b.color));
}

static void a_vertex_follows_the_formulas(void **state) {
    gtl_gte gte = loaded_gte();
    random_state random = {1};
    for (int i = 0; i < 5000; i++) {
        gtl_vec3 at = any_vector(&random, 1500), normal = any_normal(&random);
        gtl_color tint = gtl_color_from_word(random_word(&random));
        gtl_projected_lit lit = gtl_project_lit(&gte, &at, &normal, tint);
        assert_int_equal(lit.depth, at.z + 3000);
        assert_near(lit.screen.x + 0.5, 160 + at.x * (double)FOCAL_LENGTH / lit.depth, 0.55);
        assert_near(lit.screen.y + 0.5, 120 + at.y * (double)FOCAL_LENGTH / lit.depth, 0.55);
        assert_near(lit.color.r + 0.5, fmin(255, tint.r * light_on(normal, 0)), 0.7);
        assert_near(lit.color.g + 0.5, fmin(255, tint.g * light_on(normal, 1)), 0.7);
        assert_near(lit.color.b + 0.5, fmin(255, tint.b * light_on(normal, 2)), 0.7);
        assert_int_equal(lit.color.code, tint.code);
        assert_near(gtl_light_normal(&gte, &normal).g + 0.5, 256 * light_on(normal, 1), 0.7);
    }
}

static void a_triangle_equals_three_vertices(void **state) {
    gtl_gte gte = loaded_gte();
    random_state random = {2};
    for (int i = 0; i < 3000; i++) {
        gtl_vec3 positions[3], normals[3];
        gtl_color tints[3];
        for (int j = 0; j < 3; j++) {
            positions[j] = any_vector(&random, i % 2 ? 1500 : INT16_MAX);
            normals[j] = any_vector(&random, i % 2 ? GTL_ONE : INT16_MAX);
            tints[j] = gtl_color_from_word(0x30C08040 ^ (i % 4 == j) << i % 31);
        }
        gtl_projected_lit out[3];
        gtl_project_lit_triangle(&gte, positions, normals, tints, out);
        for (int j = 0; j < 3; j++) {
            assert_same_vertex(out[j], gtl_project_lit(&gte, &positions[j], &normals[j], tints[j]));
        }
    }
}

static void a_turned_object_keeps_its_lit_side_to_the_light(void **state) {
    gtl_mat3 quarter = gtl_mat3_rotation(0, GTL_TURN / 4, 0); // takes +X to -Z
    gtl_light_rig local = gtl_light_rig_for_object(&rig, &quarter);
    assert_memory_equal(&local.lights[0].to_light, &((gtl_vec3){GTL_ONE, 0, 0, 0}), 6);
    assert_memory_equal(local.lights[1].color, rig.lights[1].color, 6);
    gtl_light_rig back = gtl_light_rig_rotated(&local, &quarter);
    for (int i = 0; i < 3; i++) {
        assert_memory_equal(&back.lights[i].to_light, &rig.lights[i].to_light, 6);
    }
}

static void a_rig_loaded_for_an_object_lights_its_turned_normals(void **state) {
    random_state random = {7};
    gtl_gte gte, expected = loaded_gte();
    gtl_gte_init(&gte);
    for (int i = 0; i < 2000; i++) {
        const gtl_vec3 angles = any_vector(&random, GTL_TURN), normal = any_normal(&random);
        const gtl_mat3 rotation = gtl_mat3_rotation(angles.x, angles.y, angles.z);
        (i % 2 ? gtl_light_rig_aim_for_object : gtl_light_rig_load_for_object)(&gte, &rig,
                                                                               &rotation);
        assert_near(gtl_light_normal(&gte, &normal).g + 0.5,
                    256 * light_on(gtl_mat3_apply(&rotation, normal), 1), 1);

        const gtl_light_rig local = gtl_light_rig_for_object(&rig, &rotation);
        gtl_light_rig_load(&expected, &local);
        for (int reg = GTL_LLM; reg < GTL_RFC; reg++) {
            assert_int_equal(gtl_gte_read(&gte, reg), gtl_gte_read(&expected, reg));
        }
    }
}

static void each_corner_gets_its_own_fog(void **state) {
    gtl_gte gte = loaded_gte();
    gtl_fog fog = {2000, 6000, {10, 100, 200, 0}};
    assert_int_equal(gtl_fog_load(&gte, &fog), GTL_OK);
    gtl_gte_write(&gte, GTL_ZSF3, 1024);
    gtl_vec3 positions[3] = {{0, 0, -1001, 0}, {900, 0, 0, 0}, {0, 900, 3001, 0}};
    gtl_vec3 normal = {0, 0, -GTL_ONE, 0}, normals[3] = {normal, normal, normal};
    gtl_color tint = {200, 200, 200, 0x30};
    gtl_fogged_tri triangle = gtl_project_triangle_fogged(&gte, positions, normals, tint);
    gtl_projected_lit clear = gtl_project_lit(&gte, &positions[0], &normal, tint);
    assert_same_vertex(triangle.verts[0], clear);
    assert_near(triangle.verts[1].color.b, (clear.color.b + 200) / 2.0, 1.5); // halfway in 1/z
    assert_int_equal(gtl_color_word(triangle.verts[2].color), 0x30C8640A);
    assert_int_equal(triangle.otz, (1999 + 3000 + 6001) / 4);
    assert_true(triangle.front_facing);
    positions[1].x = -900;
    assert_false(gtl_project_triangle_fogged(&gte, positions, normals, tint).front_facing);
}

static int fog_weight_at(gtl_gte *gte, uint32_t depth) {
    gtl_gte_write(gte, GTL_TRZ, depth);
    gtl_gte_execute(gte, GTL_RTPS);
    return (int)gtl_gte_read(gte, GTL_IR0);
}

static void a_fog_range_is_met_or_refused(void **state) {
    random_state random = {3};
    int met = 0, refused = 0;
    for (int i = 0; i < 20000; i++) {
        gtl_gte gte;
        gtl_gte_init(&gte);
        gtl_projection_load(&gte, (gtl_xy){0, 0}, random_between(&random, 100, 1000));
        uint32_t near = random_between(&random, 0, 65000) >> random_between(&random, 0, 6);
        uint32_t far = random_between(&random, (int32_t)near + 1, 65535);
        gtl_status status = gtl_fog_load(&gte, &(gtl_fog){near, far, {0}});
        assert_int_equal(fog_weight_at(&gte, near), 0);
        if (status == GTL_OK) {
            assert_int_equal(fog_weight_at(&gte, far), GTL_ONE);
            met++;
        } else {
            assert_int_equal(status, GTL_FOG_RANGE);
            assert_int_equal(fog_weight_at(&gte, far), 0);
            refused++;
        }
    }
    assert_true(met > 3 * refused && refused > 0);
}

static void a_restore_undoes_everything(void **state) {
    random_state random = {4};
    gtl_gte gte;
    gtl_gte_init(&gte);
    gtl_gte_write(&gte, GTL_LZCS, 0);
    for (int round = 0; round < 100; round++) {
        gtl_gte_state saved, again;
        gtl_gte_save(&gte, &saved);
        for (unsigned reg = 64; reg-- > 0;) {
            gtl_gte_write(&gte, reg, random_word(&random));
        }
        gtl_gte changed = gte;
        gtl_gte_restore(&gte, &saved);
        gtl_gte_save(&gte, &again);
        assert_memory_equal(&saved, &again, sizeof saved);
        gte = changed;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vertex_follows_the_formulas),
        cmocka_unit_test(a_triangle_equals_three_vertices),
        cmocka_unit_test(a_turned_object_keeps_its_lit_side_to_the_light),
        cmocka_unit_test(a_rig_loaded_for_an_object_lights_its_turned_normals),
        cmocka_unit_test(each_corner_gets_its_own_fog),
        cmocka_unit_test(a_fog_range_is_met_or_refused),
        cmocka_unit_test(a_restore_undoes_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
