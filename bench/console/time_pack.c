// Times one frame of the pack that it is given, by the library and by the usual loops.
#include <gtelight/detail/cluster_stages.h>

#include "emulator/guest/guest.h"
#include "protocol.h"
#include "ps1/gpu.h"
#include "usual_loop.h"
#include "vertex/run.h"

enum { SLOTS = 4096, PACKET_WORDS = 120000 };

static uint32_t table[SLOTS], packets[PACKET_WORDS];
static gtl_gte gte;
static gtl_pack pack;
static gtl_draw_list list;
static gtl_view view;

static void begin_frame(const gtl_view_def *def) {
    gtl_draw_list_clear(&list);
    gtl_view_init(&view, &list, def);
    guest_stopwatch_start();
}

// The second of two frames, as in a running game.
static uint32_t time_frame(const gtl_view_def *def) {
    uint32_t cycles;
    for (int frame = 0; frame < 2; frame++) {
        begin_frame(def);
        gtl_pack_draw(&gte, &view, &pack, NULL);
        cycles = guest_stopwatch_cycles();
    }
    return cycles;
}

// With none of its code in the instruction cache.
static uint32_t time_cold_frame(const gtl_view_def *def) {
    begin_frame(def);
    __asm__ volatile(".rept 1024\n nop\n .endr");
    guest_stopwatch_start();
    gtl_pack_draw(&gte, &view, &pack, NULL);
    return guest_stopwatch_cycles();
}

static uint32_t time_usual_loop(const gtl_view_def *def, usual_faces faces, uint32_t *drawn) {
    uint32_t cycles;
    usual_loop_prepare(&pack, faces);
    for (int frame = 0; frame < 2; frame++) {
        begin_frame(def);
        *drawn = usual_loop_draw(&gte, &view, &pack, NULL, &list);
        cycles = guest_stopwatch_cycles();
    }
    return cycles;
}

static void time_vertex_pass(const gtl_view_def *def, pack_timings *timings) {
    gtl_mesh mesh = gtl_pack_mesh_at(&pack, 0);
    face_run run = {.cache = def->scratch.bytes, .geometry = &pack.geometry, .tint = 0x808080};
    begin_frame(def);
    for (const gtl_cluster *cluster = mesh.clusters; cluster != mesh.clusters + mesh.cluster_count;
         cluster++) {
        if (gtl_shade_stage_in(cluster->stages) == GTL_SHADE_RIG_FUSED) {
            gtl_project_and_light(&gte, &run, cluster);
            timings->vertices += cluster->position_count;
        }
    }
    timings->vertex_pass_cycles = guest_stopwatch_cycles();
}

int main(void) {
    static pack_timings timings;
    size_t size;
    const void *bytes = guest_input(&size);
    ps1_gpu_reset();
    gtl_gte_init(&gte);
    if (gtl_pack_open(&pack, bytes, size) != GTL_OK) {
        guest_finish(NULL, 0);
    }
    gtl_draw_list_init(&list, table, SLOTS, packets, PACKET_WORDS);

    gtl_view_def def;
    gtl_pack_describe_view(&pack, NULL, &def);
    timings.cycles_without_scratchpad = time_frame(&def);
    def.scratch = (gtl_scratch)GTL_SCRATCHPAD;
    timings.cycles = time_frame(&def);
    timings.drawn = list.stats.drawn;
    timings.triangles = list.stats.drawn + list.stats.back_facing;
    time_vertex_pass(&def, &timings);

    timings.cold_cycles = time_cold_frame(&def);

    timings.usual_loop_cycles =
        time_usual_loop(&def, USUAL_TRIANGLES, &timings.drawn_by_usual_loop);
    timings.quad_loop_cycles = time_usual_loop(&def, USUAL_QUADS, &timings.drawn_by_quad_loop);

    def.fog = (gtl_fog){(uint32_t)def.near_depth, (uint32_t)def.far_depth, {40, 60, 80, 0}};
    timings.cycles_in_fog = time_frame(&def);
    guest_finish(&timings, sizeof timings);
}
