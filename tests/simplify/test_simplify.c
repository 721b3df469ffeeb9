#include "bake/bakery.h"
#include "simplify/simplify.h"

enum { BANDS = 24 };

static vec3s globe_point(int ring, int side) {
    float down = GLM_PIf * (float)ring / BANDS, round = 2 * GLM_PIf * (float)(side % BANDS) / BANDS;
    float radius = ring % BANDS ? sinf(down) : 0;
    return (vec3s){{radius * sinf(round), cosf(down), radius * cosf(round)}};
}

// Flat-shaded and unwelded, between two rings. With `islands`, each triangle has a UV to itself.
static int add_globe(scene *world, int first_ring, int end_ring, bool islands) {
    static const int steps[2][3][2] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
    scene_mesh mesh = {0};
    for (int i = 2 * BANDS * first_ring; i < 2 * BANDS * end_ring; i++) {
        vec3s at[3];
        for (int k = 0; k < 3; k++) {
            at[k] = globe_point(i / 2 / BANDS + steps[i % 2][k][0], i / 2 + steps[i % 2][k][1]);
        }
        vec3s normal =
            unit_or_zero(glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0])));
        for (int k = 0; k < 3 && !glms_vec3_eq(normal, 0); k++) {
            arrput(mesh.indices, (uint32_t)arrlen(mesh.vertices));
            vec2s uv = {{islands ? (float)i / 2000 : 0, 0}};
            arrput(mesh.vertices, ((scene_vertex){.position = at[k], .normal = normal, .uv = uv}));
        }
    }
    arrput(world->meshes, mesh);
    return (int)arrlen(world->meshes) - 1;
}

static void simplify_to(scene *world, int limit) {
    report log = {0};
    world->settings.max_triangles = limit;
    assert_true(simplify_scene(world, scene_triangle_count, &log));
    assert_in_range(scene_triangle_count(world), limit * 8 / 10, limit);
    report_free(&log);
}

static merged_mesh mesh_of(const scene *world, int node) {
    return merged_mesh_from_parts(world, world->nodes[node].parts, GLMS_MAT4_IDENTITY);
}

static void a_faceted_ball_of_two_materials_stays_closed(void **state) {
    for (int i = 0; i < 6; i++) {
        scene world = dark_scene();
        add_checkerboard(&world, 0, 2, (rgba){0}, (rgba){0});
        add_node(&world, "ball", SCENE_NONE, GLMS_MAT4_IDENTITY, add_globe(&world, 0, 9, i % 2), 0);
        scene_part south = {add_globe(&world, 9, BANDS, false), add_material(&world, GLMS_XUP)};
        arrput(world.nodes[0].parts, south);
        simplify_to(&world, 400 >> i / 2);
        assert_int_equal(arrlen(world.nodes[0].parts), 2);
        merged_mesh merged = mesh_of(&world, 0);
        assert_near(open_edge_length(&merged), 0, 0);
        for (ptrdiff_t j = 0; j < arrlen(merged.triangles); j++) {
            const scene_vertex *a = &merged.vertices[merged.triangles[j].corners[0]];
            const scene_vertex *b = &merged.vertices[merged.triangles[j].corners[1]];
            assert_true(glms_vec2_eqv(a->uv, b->uv)); // from one island
            assert_near(glms_vec3_dot(a->normal, glms_vec3_sub(a->position, b->position)), 0, 1e-5);
        }
        merged_mesh_free(&merged);
        scene_free(&world);
    }
}

static void instances_count_and_large_things_keep_more(void **state) {
    scene world = dark_scene();
    int small = add_globe(&world, 0, BANDS, false), large = add_globe(&world, 0, BANDS, false);
    add_node(&world, "large", SCENE_NONE, block(5, 5, 5, GLMS_XUP), large, 0);
    for (int i = 0; i < 4; i++) {
        add_node(&world, "small", SCENE_NONE, moved(9, (float)i * 3, 0), small, 0);
    }
    simplify_to(&world, 800);
    assert_int_equal(world.nodes[1].parts[0].mesh, world.nodes[4].parts[0].mesh);
    assert_true(arrlen(world.meshes[world.nodes[0].parts[0].mesh].indices) >
                2 * arrlen(world.meshes[world.nodes[1].parts[0].mesh].indices));
    scene_free(&world);
}

static void a_plane_keeps_its_border_and_its_mapping(void **state) {
    scene world = dark_scene();
    add_checkerboard(&world, 0, 2, (rgba){0}, (rgba){0});
    add_node(&world, "plane", SCENE_NONE, GLMS_MAT4_IDENTITY, add_grid(&world, 20), 0);
    simplify_to(&world, 50);
    merged_mesh merged = mesh_of(&world, 0);
    assert_near(open_edge_length(&merged), 8, 1e-5);
    for (ptrdiff_t i = 0; i < arrlen(merged.vertices); i++) {
        assert_near(merged.vertices[i].uv.x, (merged.vertices[i].position.x + 1) / 2, 1e-6);
    }
    merged_mesh_free(&merged);
    scene_free(&world);
}

static void a_limit_that_leaves_nothing_is_refused(void **state) {
    scene world = dark_scene();
    int box = add_box(&world);
    for (int i = 0; i < 10; i++) {
        add_node(&world, "box", SCENE_NONE, moved((float)i * 3, 0, 0), box, 0);
    }
    report log = {0};
    world.settings.max_triangles = 9;
    assert_false(simplify_scene(&world, scene_triangle_count, &log));
    assert_contains(log.error, "nothing is left");
    report_free(&log);
    scene_free(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faceted_ball_of_two_materials_stays_closed),
        cmocka_unit_test(instances_count_and_large_things_keep_more),
        cmocka_unit_test(a_plane_keeps_its_border_and_its_mapping),
        cmocka_unit_test(a_limit_that_leaves_nothing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
