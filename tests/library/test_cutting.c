#include <math.h>
#include <string.h>

#include "library/stage.h"
#include "raster/raster.h"

enum { BACKGROUND = 0x7C1F }; // magenta, which nothing else is

static raster_gpu *gpu;

static const uint16_t *picture_of(stage *set) {
    uint32_t start[GTL_FRAME_START_WORDS];
    gtl_frame_start(start, set->view.viewport, (gtl_color){255, 0, 255, 0},
                    GTL_MODE_DRAW_TO_DISPLAY);
    raster_write(gpu, start, GTL_FRAME_START_WORDS);
    assert_true(raster_write_chain(gpu, set->table, sizeof set->table + sizeof set->packets,
                                   gtl_draw_list_head(&set->list)));
    return raster_vram(gpu);
}

// Seen from inside, with its corners shaken so that no wall is flat. Every edge may split.
static void make_room(stage *set, random_state *random, gtl_point half, bool as_quads) {
    for (int i = 0; i < 8; i++) {
        int shake = as_quads ? 0 : random_between(random, 0, 60);
        set->positions[i] = (gtl_vec3){(i & 1 ? half.x : -half.x) + shake, i & 2 ? half.y : -half.y,
                                       (i & 4 ? half.z : -half.z) - shake, 0};
    }
    static const uint8_t walls[6][4] = {{4, 5, 6, 7}, {1, 0, 3, 2}, {0, 4, 2, 6},
                                        {5, 1, 7, 3}, {0, 1, 4, 5}, {6, 7, 2, 3}};
    for (int i = 0; i < 6; i++) {
        const uint8_t *at = walls[i];
        set->faces[i] = (gtl_face){{at[0], at[1], at[2], at[as_quads ? 3 : 2]}, {0}};
        set->faces[6 + i] = (gtl_face){{at[2], at[1], at[3], at[3]}, {0}};
    }
    memset(set->splits, 31, 12);
    set->cluster = (gtl_cluster){.position_count = 8,
                                 .shade_count = 1,
                                 .flat_face_count = as_quads ? 6 : 12,
                                 .triangle_count = 12,
                                 .longest_edge = 60000};
    set->material.color = (gtl_color){0, 255, 0, 0};
    set->transform.translation.z = 0;
    set->def.far_depth = 0;
}

// Every edge may be halved, for perspective or for fog alone; or only those that meet corner 0.
static void allow_splits(stage *set, int kind) {
    static const uint8_t ends[3][2] = {{0, 1}, {2, 0}, {1, 2}};
    static const uint8_t bits[3] = {GTL_SPLIT_0_1, GTL_SPLIT_2_0, GTL_SPLIT_1_2};
    for (int i = 0; kind && set->cluster.flat_face_count == 12 && i < 12; i++) {
        const uint8_t *at = set->faces[i].positions;
        set->splits[i] = 0;
        for (int edge = 0; edge < 3; edge++) {
            if (kind == 1 || !at[ends[edge][0]] || !at[ends[edge][1]]) {
                set->splits[i] |= kind == 2 ? bits[edge] : GTL_SPLIT_FOG_0_1 << edge;
            }
        }
    }
}

static void no_background_shows_inside_a_closed_room(void **state) {
    random_state random = {1};
    uint32_t pieces = 0;
    for (int pose = 0; pose < 3000; pose++) {
        stage *set = new_stage();
        gtl_point half = {random_between(&random, 2000, 16000), random_between(&random, 1000, 6000),
                          random_between(&random, 2000, 16000)};
        make_room(set, &random, half, pose % 2);
        set->cluster.flags = pose % 3 ? GTL_CLUSTER_SPLITS : 0;
        allow_splits(set, random_between(&random, 0, 3));
        if (random_word(&random) % 2) {
            set->def.fog = (gtl_fog){1000, random_between(&random, 2000, 20000), {0, 0, 255, 0}};
        }
        set->def.limits.max_pieces =
            random_word(&random) % 2 ? 6000 : random_between(&random, 40, 400);
        set->def.limits.tolerance = random_between(&random, 0, 6);
        set->def.viewport = pose % 7 ? (gtl_rect){0, 0, 320, 240} : (gtl_rect){0, 0, 640, 480};
        // Mostly up against a wall, a hair farther than the near plane's corners and the shaking.
        int32_t eye[3], halves[3] = {half.x - 100, half.y - 40, half.z - 100};
        for (int i = 0; i < 3; i++) {
            int32_t anywhere = random_between(&random, -halves[i], halves[i]);
            eye[i] = random_word(&random) % 3 ? anywhere : anywhere < 0 ? -halves[i] : halves[i];
        }
        set->def.camera = (gtl_camera){
            gtl_mat3_rotation(random_between(&random, 0, 4095), random_between(&random, 0, 4095),
                              pose % 5 ? random_between(&random, 0, 4095) : 0),
            random_between(&random, 120, 600),
            {eye[0], eye[1], eye[2]}};
        draw_stage(set);
        assert_int_equal(set->status, GTL_OK);
        assert_in_range(set->list.stats.pieces, 0, set->def.limits.max_pieces);
        pieces += set->list.stats.pieces;
        const uint16_t *vram = picture_of(set);
        for (int y = 0; y < set->view.viewport.height; y++) {
            for (int x = 0; x < set->view.viewport.width; x++) {
                if (vram[y * RASTER_WIDTH + x] == BACKGROUND) {
                    fail_msg("pose %d shows the background at %d, %d (%u pieces)", pose, x, y,
                             set->list.stats.pieces);
                }
            }
        }
    }
    assert_true(pieces > 100000);
}

// A floor 400 below the eye, from 2000 behind it to 14000 ahead, and 8000 wide.
static stage *floor_stage(void) {
    stage *set = new_stage();
    for (int i = 0; i < 4; i++) {
        set->positions[i] = (gtl_vec3){i & 1 ? 4000 : -4000, 400, i & 2 ? -2000 : 14000, 0};
        set->uvs[0].corners[i] = (gtl_uv){i & 1 ? 255 : 0, i & 2 ? 255 : 0};
        set->faces[0].shades[i] = i / 2;
        set->tints[i] = (gtl_color){i ? 255 : 0, 0, 0, 0};
    }
    set->cluster.flat_face_count = 0;
    set->cluster.smooth_face_count = 1;
    set->cluster.flags |= GTL_CLUSTER_TINTED;
    set->material.flags = GTL_MATERIAL_UNLIT;
    set->transform.translation.z = 0;
    set->def.far_depth = 0;
    return set;
}

// How far along the floor, from 0 at its far end to 1, and across it, the ray through a pixel
// lands.
static void floor_point(gtl_xy pixel, double *along, double *across) {
    double depth = 400.0 * 200 / (pixel.y + 0.5 - 120);
    *along = (14000 - depth) / 16000;
    *across = 0.5 + (pixel.x + 0.5 - 160) * depth / 200 / 8000;
}

static void clipped_corners_keep_their_colours_and_uvs(void **state) {
    for (int textured = 0; textured < 2; textured++) {
        stage *set = floor_stage();
        set->material.flags |= textured ? GTL_MATERIAL_TEXTURED : 0;
        int count = draw_stage(set), checked = 0;
        assert_int_equal(set->list.stats.cut, 2);
        for (const polygon *shape = set->drawn; shape < set->drawn + count; shape++) {
            for (int i = 0; i < shape->corner_count; i++) {
                double along, across;
                floor_point(shape->screen[i], &along, &across);
                if (shape->screen[i].y > 150) {
                    assert_near(textured ? shape->uvs[i].v : shape->colors[i].r, 255 * along, 2);
                    assert_true(!textured || fabs(shape->uvs[i].u - 255 * across) < 2.5);
                    checked++;
                }
            }
        }
        assert_true(checked >= 4);
    }
}

// The worst distance, in pixels, at which the GPU draws a row of the floor from where it belongs;
// of the polygons with this much blue.
static double worst_stray_of(stage *set, int blue) {
    int count = draw_stage(set);
    double worst = 0;
    for (const polygon *shape = set->drawn; shape < set->drawn + count; shape++) {
        for (int i = 0; shape->colors[0].b == blue && i < shape->corner_count; i++) {
            for (int j = i < 2 ? 0 : i - 2; j < i; j++) {
                double from = shape->screen[i].y + 0.5 - 120, to = shape->screen[j].y + 0.5 - 120;
                double true_middle = 2 / (1 / from + 1 / to); // rows go as 1 / depth
                if (true_middle < 120) {
                    worst = fmax(worst, (from + to) / 2 - true_middle);
                }
            }
        }
    }
    return worst;
}

static double worst_stray(stage *set) {
    return worst_stray_of(set, 0);
}

static void subdivision_meets_its_tolerance_within_its_limits(void **state) {
    stage *set = floor_stage();
    assert_true(worst_stray(set) > 50);
    set->cluster.flags |= GTL_CLUSTER_SPLITS;
    set->cluster.longest_edge = 18000;
    set->splits[0] = 31;
    for (int tolerance = 1; tolerance <= 8; tolerance *= 2) {
        set->def.limits.tolerance = tolerance;
        assert_true(worst_stray(set) <= tolerance + 0.5);
    }
    set->def.limits = (gtl_piece_limits){.max_pieces = 60};
    draw_stage(set);
    assert_in_range(set->list.stats.pieces, 16, 60);
    set->def.limits = (gtl_piece_limits){.no_subdivision = 1};
    assert_true(worst_stray(set) > 50);
}

// That floor several times over, of which the last alone is blue.
static stage *floors_stage(int count) {
    stage *set = floor_stage();
    set->cluster.flags |= GTL_CLUSTER_SPLITS;
    set->cluster.longest_edge = 18000;
    set->cluster.smooth_face_count = count;
    set->cluster.triangle_count = 2 * count;
    set->cluster.shade_count = 3;
    set->tints[2] = (gtl_color){0, 0, 255, 0};
    for (int i = 0; i < count; i++) {
        set->faces[i] = set->faces[0];
        set->splits[i] = 31;
    }
    memset(set->faces[count - 1].shades, 2, 4);
    return set;
}

static void the_tolerance_rises_evenly_when_pieces_run_short(void **state) {
    double before = 2.5;
    for (uint32_t most = 1200; most >= 150; most /= 2) {
        stage *set = floors_stage(8);
        set->def.limits = (gtl_piece_limits){.tolerance = 2, .max_pieces = most};
        double first = worst_stray(set), last = worst_stray_of(set, 255);
        assert_int_equal(set->status, GTL_OK);
        assert_int_equal(set->list.stats.lost_pieces, 0);
        assert_in_range(set->list.stats.pieces, most / 5, most);
        assert_true(first == last && first > before);
        before = first;
    }
}

static void only_the_default_tolerance_gives_way_to_the_frame(void **state) {
    stage *set = floors_stage(12);
    set->def.limits = (gtl_piece_limits){.tolerance = 2, .max_pieces = 8000};
    assert_true(worst_stray(set) <= 2.5);
    assert_in_range(set->list.stats.pieces, 2500, 8000);
    set->def.limits.tolerance = 0;
    assert_true(worst_stray(set) < 10);
    assert_in_range(set->list.stats.pieces, 500, 2000);

    set = floors_stage(2);
    assert_true(worst_stray(set) <= 2.5);
}

static void only_a_full_buffer_is_reported_as_one(void **state) {
    stage *set = floors_stage(2);
    set->def.limits.max_pieces = 1;
    draw_stage(set);
    assert_int_equal(set->status, GTL_OK);
    assert_true(set->list.stats.lost_pieces > 0);

    // The floor is then coarser, and still whole.
    set = floors_stage(2);
    set->packet_words = 1000;
    draw_stage(set);
    assert_int_equal(set->status, GTL_BUFFER_FULL);
    const uint16_t *vram = picture_of(set);
    for (int at = 140 * 320; at < 240 * 320; at++) {
        assert_int_not_equal(vram[at / 320 * RASTER_WIDTH + at % 320], BACKGROUND);
    }
}

static void a_shallow_face_sorts_the_same_whole_and_in_pieces(void **state) {
    stage *set = floors_stage(1);
    for (int i = 0; i < 4; i++) {
        set->positions[i] = (gtl_vec3){i & 1 ? 500 : -500, 400, i & 2 ? 800 : 1500, 0};
    }
    set->def.far_depth = 2000;
    set->def.limits.no_subdivision = 1;
    assert_int_equal(draw_stage(set), 1);
    const int slot = (int)set->drawn[0].slot;
    set->def.limits.no_subdivision = 0;
    const int count = draw_stage(set);
    assert_true(count > 4);
    for (int i = 0; i < count; i++) {
        assert_int_equal(set->drawn[i].slot, slot);
    }
}

// The floor as two white triangles, in black fog.
static void an_edge_marked_for_fog_is_halved_for_nothing_else(void **state) {
    stage *set = floors_stage(2);
    set->faces[0] = (gtl_face){{0, 1, 2, 2}, {0}};
    set->faces[1] = (gtl_face){{2, 1, 3, 3}, {0}};
    set->cluster.triangle_count = 2;
    set->tints[0] = (gtl_color){248, 248, 248, 0};
    memset(set->splits, GTL_SPLIT_FOG_0_1 | GTL_SPLIT_FOG_2_0 | GTL_SPLIT_FOG_1_2, 2);
    draw_stage(set);
    assert_in_range(set->list.stats.pieces, 2, 12);

    set->def.fog = (gtl_fog){1000, 5000, {0, 0, 0, 0}};
    draw_stage(set);
    const uint16_t *vram = picture_of(set);
    for (int y = 135; y < 240; y++) {
        double clear = fmin(fmax((5000 - 400.0 * 200 / (y + 0.5 - 120)) / 4000, 0), 1);
        for (int x = 100; x < 220; x++) {
            assert_near(vram[y * RASTER_WIDTH + x] & 31, 31 * clear, 3);
        }
    }
}

static void a_face_shows_from_the_nearest_depth_to_the_farthest(void **state) {
    static const int32_t depths[] = {GTL_NEAREST_DEPTH, 99, 101, 70000, GTL_MAX_DEPTH - 1};
    for (size_t i = 0; i < sizeof depths / sizeof depths[0]; i++) {
        stage *set = new_stage();
        set->transform = (gtl_transform){gtl_mat3_scale(32000, 32000, 32000), {0, 0, depths[i]}};
        set->def.far_depth = GTL_MAX_DEPTH;
        draw_stage(set);
        const uint16_t *row = &picture_of(set)[120 * RASTER_WIDTH];
        int covered = 0;
        for (int x = 0; x < 320; x++) {
            covered += row[x] != BACKGROUND;
        }
        assert_near(covered, fmin(320, 1000 * 32000 / 4096.0 * 200 / depths[i]), 1.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_background_shows_inside_a_closed_room),
        cmocka_unit_test(clipped_corners_keep_their_colours_and_uvs),
        cmocka_unit_test(subdivision_meets_its_tolerance_within_its_limits),
        cmocka_unit_test(the_tolerance_rises_evenly_when_pieces_run_short),
        cmocka_unit_test(only_the_default_tolerance_gives_way_to_the_frame),
        cmocka_unit_test(only_a_full_buffer_is_reported_as_one),
        cmocka_unit_test(a_shallow_face_sorts_the_same_whole_and_in_pieces),
        cmocka_unit_test(an_edge_marked_for_fog_is_halved_for_nothing_else),
        cmocka_unit_test(a_face_shows_from_the_nearest_depth_to_the_farthest),
    };
    gpu = raster_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    raster_destroy(gpu);
    return failures;
}
