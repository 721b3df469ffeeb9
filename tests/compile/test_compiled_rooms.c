// Closed rooms against a magenta background, of which no pixel may show from anywhere inside.
#include "compile/scenes.h"
#include "scene/merged_mesh.h"
#include "support/polygons.h"

enum { POSES = 1000, MAGENTA = 31 | 31 << 10 };

static const vec3s HALF_SIZE = {{4, 1.5f, 6}};
static const rgba green = {0, 200, 0, 255}, grey = {90, 90, 90, 255};

static float random_signed(random_state *random) {
    return (float)random_between(random, -10000, 10000) / 10000;
}

static scene room_scene(void) {
    scene world = empty_scene();
    world.background = (vec3s){{1, 0, 1}};
    world.ambient = glms_vec3_fill(0.5f);
    world.camera = (scene_camera){true, true, .eye = {{0, 0, 1}}, .fov = 60};
    return world;
}

static int add_tiles(scene *world) {
    int material = add_material(world, glms_vec3_one());
    add_checkerboard(world, material, 16, green, grey);
    return material;
}

static void repeat_texture(scene_mesh *mesh, float times) {
    for (ptrdiff_t i = 0; i < arrlen(mesh->vertices); i++) {
        mesh->vertices[i].uv = glms_vec2_scale(mesh->vertices[i].uv, times);
    }
}

// Half the eyes lie as near a wall, an edge or a corner as 1% of the diagonal.
static void assert_closed(shot *taken, mat4s placement) {
    random_state random = {5};
    vec3s reach = glms_vec3_subs(HALF_SIZE, 0.02f * glms_vec3_norm(HALF_SIZE));
    gtl_piece_limits *limits = (gtl_piece_limits *)&taken->renderer.pack.scene->limits;
    const uint32_t most_pieces = limits->max_pieces;
    for (int pose = 0; pose < POSES; pose++) {
        limits->max_pieces = pose % 3 ? most_pieces : (uint32_t)random_between(&random, 200, 600);
        vec3s eye, ahead;
        for (int axis = 0; axis < 3; axis++) {
            eye.raw[axis] =
                reach.raw[axis] * glm_clamp(random_signed(&random) * (pose % 2 ? 2 : 1), -1, 1);
            ahead.raw[axis] = random_signed(&random);
        }
        eye = glms_mat4_mulv3(placement, eye, 1);
        gtl_camera camera =
            to_camera(eye, glms_vec3_add(eye, ahead), (uint16_t)random_between(&random, 120, 400),
                      &taken->compiled.space);
        assert_true(ps1_renderer_draw(&taken->renderer, &camera, &(report){0}));
        assert_true(visit_polygons(&taken->renderer.list, NULL, NULL) > 0);
        const uint16_t *vram = raster_vram(taken->renderer.gpu);
        for (int y = 0; y < 240; y++) {
            for (int x = 0; x < 320; x++) {
                if (vram[y * RASTER_WIDTH + x] == MAGENTA) {
                    fail_msg("pose %d shows the background at %d, %d (%u pieces)", pose, x, y,
                             taken->renderer.list.stats.pieces);
                }
            }
        }
    }
    free_shot(taken);
}

static void a_box_of_twelve_triangles(void **state) {
    scene world = room_scene();
    add_node(&world, "", SCENE_NONE, glms_scale_make(HALF_SIZE), add_room(&world), 0);
    shot *taken = take_shot(&world);
    assert_int_equal(gtl_pack_mesh_at(&taken->renderer.pack, 0).triangle_count, 12);
    assert_closed(taken, glms_mat4_identity());
}

static void the_box_with_a_repeating_texture_in_fog(void **state) {
    scene world = room_scene();
    world.fog = (scene_fog){true, 1, 9, {{0.3f, 0.4f, 0.5f}}};
    add_node(&world, "", SCENE_NONE, glms_scale_make(HALF_SIZE), add_room(&world),
             add_tiles(&world));
    repeat_texture(world.meshes, 20);
    assert_closed(take_shot(&world), glms_mat4_identity());
}

static void the_plain_box_in_fog(void **state) {
    scene world = room_scene();
    world.fog = (scene_fog){true, 1, 9, {{0.3f, 0.4f, 0.5f}}};
    add_node(&world, "", SCENE_NONE, glms_scale_make(HALF_SIZE), add_room(&world), 0);
    assert_closed(take_shot(&world), glms_mat4_identity());
}

static mat4s turned_and_moved(void) {
    return glms_rotate(moved(1.3f, 0.2f, -0.7f), 0.6f, (vec3s){{0.2f, 1, 0.1f}});
}

// From a grid to one side of the room.
static mat4s wall_matrix(int side) {
    mat4s turn = side < 4 ? glms_rotate_make(GLM_PI_2f * (float)side, GLMS_YUP)
                          : glms_rotate_make(side == 4 ? GLM_PI_2f : -GLM_PI_2f, GLMS_XUP);
    return glms_translate_z(glms_mat4_mul(glms_scale(turned_and_moved(), HALF_SIZE), turn), -1);
}

static void six_turned_objects(void **state) {
    scene world = room_scene();
    int wall = add_grid(&world, 1), tiles = add_tiles(&world);
    repeat_texture(world.meshes, 20);
    for (int side = 0; side < 6; side++) {
        add_node(&world, "", SCENE_NONE, wall_matrix(side), wall, side % 2 ? tiles : 0);
    }
    assert_closed(take_shot(&world), turned_and_moved());
}

// No two walls have the same vertices along the edge where they meet.
static void walls_divided_finely_and_unevenly(void **state) {
    static const int cells[6] = {1, 17, 3, 8, 24, 5};
    scene world = room_scene();
    int tiles = add_tiles(&world);
    for (int side = 0; side < 6; side++) {
        int wall = add_grid(&world, cells[side]);
        for (ptrdiff_t i = 0; i < arrlen(world.meshes[wall].vertices); i++) {
            vec3s *at = &world.meshes[wall].vertices[i].position;
            *at = glms_vec3_mul(*at, glms_vec3_abs(*at));
        }
        add_node(&world, "", SCENE_NONE, wall_matrix(side), wall, side % 3 ? tiles : 0);
    }
    assert_closed(take_shot(&world), turned_and_moved());
}

// Each triangle is cut in two at a point of one edge, and a collinear one closes the junction.
static void t_junctions_closed_by_collinear_triangles(void **state) {
    scene world = room_scene();
    add_node(&world, "", SCENE_NONE, glms_scale(turned_and_moved(), HALF_SIZE), add_room(&world),
             add_tiles(&world));
    scene_mesh *mesh = world.meshes;
    for (int i = 0; i < 36; i += 6) {
        uint32_t a = mesh->indices[i], b = mesh->indices[i + 1], c = mesh->indices[i + 2];
        uint32_t middle = mesh->indices[i + 2] = arrlen(mesh->vertices);
        scene_vertex between = vertex_between(&mesh->vertices[b], &mesh->vertices[c], 0.37f);
        arrput(mesh->vertices, between);
        const uint32_t added[] = {a, middle, c, b, c, middle};
        for (int corner = 0; corner < 6; corner++) {
            arrput(mesh->indices, added[corner]);
        }
    }
    assert_closed(take_shot(&world), turned_and_moved());
}

static void a_room_too_large_for_16_bits(void **state) {
    scene world = room_scene();
    world.settings.units_per_metre = 15000;
    add_node(&world, "", SCENE_NONE, glms_scale(turned_and_moved(), HALF_SIZE), add_room(&world),
             add_tiles(&world));
    assert_closed(take_shot(&world), turned_and_moved());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_of_twelve_triangles),
        cmocka_unit_test(the_box_with_a_repeating_texture_in_fog),
        cmocka_unit_test(the_plain_box_in_fog),
        cmocka_unit_test(six_turned_objects),
        cmocka_unit_test(walls_divided_finely_and_unevenly),
        cmocka_unit_test(t_junctions_closed_by_collinear_triangles),
        cmocka_unit_test(a_room_too_large_for_16_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
