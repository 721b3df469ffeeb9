// Times frames of many copies of a small pack, each with a turn and a place of its own.
#include "emulator/guest/guest.h"
#include "protocol.h"
#include "ps1/gpu.h"
#include "usual_loop.h"

enum { SLOTS = 4096, PACKET_WORDS = 20000, COLUMNS = 10, FOCAL_LENGTH = 290 };

static uint32_t table[SLOTS], packets[PACKET_WORDS];
static gtl_transform places[BENCH_BOXES];
static gtl_gte gte;
static gtl_pack pack;
static gtl_draw_list list;
static gtl_view view;

// Rows and columns at several depths, wholly in view. A step is the radius of a box.
static void place_boxes(int32_t step) {
    for (int32_t i = 0; i < BENCH_BOXES; i++) {
        int32_t column = 2 * (i % COLUMNS) - (COLUMNS - 1), row = 2 * (i / COLUMNS) - 4;
        places[i] = (gtl_transform){gtl_mat3_rotation(100 + i * 397, 200 + i * 811, i * 1237),
                                    {column * step, row * step, (i * 7 % 9 - 4) * step}};
    }
}

// To the left, the right, above, below and behind the eye, in turn.
static void move_out_of_view(int32_t step) {
    static const gtl_point ways[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}};
    for (int i = 0; i < BENCH_BOXES; i++) {
        gtl_point *at = &places[i].translation, way = ways[i % 5];
        *at = (gtl_point){at->x + 45 * step * way.x, at->y + 45 * step * way.y,
                          at->z + 45 * step * way.z};
    }
}

// Each of these draws every box, and returns the number of triangles that it sent.
static uint32_t draw_packs(void) {
    for (int i = 0; i < BENCH_BOXES; i++) {
        gtl_pack_draw(&gte, &view, &pack, &(gtl_draw_options){.transform = &places[i]});
    }
    return list.stats.drawn;
}

static uint32_t draw_instances(void) {
    gtl_mesh mesh = gtl_pack_mesh_at(&pack, 0);
    gtl_mesh_draw_instances(&gte, &view, &mesh, places, BENCH_BOXES, NULL);
    return list.stats.drawn;
}

static uint32_t draw_by_usual_loop(void) {
    uint32_t drawn = 0;
    for (int i = 0; i < BENCH_BOXES; i++) {
        drawn += usual_loop_draw(&gte, &view, &pack, &places[i], &list);
    }
    return drawn;
}

// The second of two frames, as in a running game.
static timed_boxes time_frame(const gtl_view_def *def, uint32_t (*draw)(void)) {
    timed_boxes timed = {0};
    for (int frame = 0; frame < 2; frame++) {
        gtl_draw_list_clear(&list);
        gtl_view_init(&view, &list, def);
        guest_stopwatch_start();
        timed.triangles = draw();
        timed.cycles = guest_stopwatch_cycles();
    }
    for (const uint32_t *word = packets; word != list.next; word++) {
        timed.checksum += *word;
    }
    return timed;
}

int main(void) {
    static box_timings timings;
    size_t size;
    const void *bytes = guest_input(&size);
    ps1_gpu_reset();
    gtl_gte_init(&gte);
    if (gtl_pack_open(&pack, bytes, size) != GTL_OK) {
        guest_finish(NULL, 0);
    }
    gtl_draw_list_init(&list, table, SLOTS, packets, PACKET_WORDS);
    int32_t step = (int32_t)pack.scene->radius;
    place_boxes(step);

    gtl_view_def def;
    gtl_pack_describe_view(&pack, NULL, &def);
    def.camera = gtl_camera_look_at((gtl_point){3 * step, -5 * step, -26 * step},
                                    (gtl_point){0, 0, 0}, FOCAL_LENGTH);
    def.near_depth = 15 * step;
    def.far_depth = 40 * step;
    def.scratch = (gtl_scratch)GTL_SCRATCHPAD;
    timings.plain = time_frame(&def, draw_packs);
    timings.instances = time_frame(&def, draw_instances);
    usual_loop_prepare(&pack, USUAL_TRIANGLES);
    timings.usual_loop = time_frame(&def, draw_by_usual_loop);
    usual_loop_prepare(&pack, USUAL_QUADS);
    timings.quad_loop = time_frame(&def, draw_by_usual_loop);

    // It reaches every box, and joins a rig that has three lights already.
    const gtl_light_source light = {.position = {2 * step, -7 * step, -6 * step},
                                    .range = 25 * (uint32_t)step,
                                    .color = {4096, 3000, 2000},
                                    .type = GTL_LAMP_POINT};
    gtl_view_def lit = def;
    lit.sources = &light;
    lit.source_count = 1;
    timings.lit = time_frame(&lit, draw_packs);

    move_out_of_view(step);
    timings.culled = time_frame(&def, draw_packs);
    guest_finish(&timings, sizeof timings);
}
