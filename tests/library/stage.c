#include "library/stage.h"

#include <string.h>

stage *new_stage(void) {
    static stage set;
    set = (stage){
        .positions = {{-500, -500, 0, 0}, {500, -500, 0, 0}, {-500, 500, 0, 0}, {500, 500, 0, 0}},
        .normals = {{0, 0, -GTL_ONE, 0}, {GTL_ONE, 0, 0, 0}},
        .faces = {{{0, 1, 2, 3}, {0, 0, 0, 0}}},
        .uvs = {{{{0, 1}, {20, 1}, {0, 31}, {20, 31}}}},
        .material = {.color = {200, 100, 40, 0}, .page = 0x85, .palette = 0x7814},
        .cluster = {.position_count = 4,
                    .shade_count = 2,
                    .flat_face_count = 1,
                    .triangle_count = 2,
                    .flags = GTL_CLUSTER_HAS_UVS},
        .geometry = {.positions = set.positions,
                     .normals = set.normals,
                     .tints = set.tints,
                     .faces = set.faces,
                     .uvs = set.uvs,
                     .nudges = set.nudges,
                     .materials = &set.material},
        .mesh = {.geometry = &set.geometry, .clusters = &set.cluster, .cluster_count = 1},
        .transform = {GTL_MAT3_IDENTITY, {0, 0, 2000}},
        .options = {.transform = &set.transform},
        .def = {.camera = {GTL_MAT3_IDENTITY, 200, {0, 0, 0}},
                .rig = {{{{0, 0, -GTL_ONE, 0}, {2048, 2048, 2048}}}, {1024, 1024, 1024}},
                .far_depth = 10000},
        .packet_words = STAGE_WORDS,
    };
    gtl_gte_init(&set.gte);
    return &set;
}

int draw_stage(stage *set) {
    set->mesh.triangle_count = set->cluster.triangle_count;
    set->mesh.bounds = set->cluster.bounds =
        gtl_sphere_around(set->positions, set->cluster.position_count);
    memset(set->packets, 0xAB, sizeof set->packets);
    assert_int_equal(
        gtl_draw_list_init(&set->list, set->table, STAGE_SLOTS, set->packets, set->packet_words),
        GTL_OK);
    gtl_draw_list_clear(&set->list);
    assert_int_equal(gtl_view_init(&set->view, &set->list, &set->def), GTL_OK);
    set->status = gtl_mesh_draw(&set->gte, &set->view, &set->mesh, &set->options);

    assert_true(set->list.next <= set->list.end);
    assert_true((size_t)(set->list.next - set->packets) <=
                gtl_mesh_max_words(&set->def, &set->mesh, &set->options));
    for (int i = 0; i < 64 && set->packet_words + i < STAGE_WORDS; i++) {
        assert_int_equal(set->list.end[i], 0xABABABAB);
    }
    const gtl_draw_stats *stats = &set->list.stats;
    assert_int_equal((uint64_t)stats->drawn + stats->back_facing + stats->out_of_view +
                         stats->too_near + stats->too_large + stats->no_room,
                     set->mesh.triangle_count);
    assert_int_equal(set->status, stats->no_room ? GTL_BUFFER_FULL : GTL_OK);
    return read_polygons(&set->list, set->drawn, STAGE_POLYGONS);
}
