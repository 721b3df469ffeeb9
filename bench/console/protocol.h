// What the console's benchmark program reports. Its input is a pack.
#ifndef BENCH_CONSOLE_PROTOCOL_H
#define BENCH_CONSOLE_PROTOCOL_H

#include <stdint.h>

// Each call is timed this many times over, and each batch has this many vertices.
enum { BENCH_REPEATS = 256 };

// Keys of the results. Their cycles are divided by BENCH_REPEATS.
#define BENCH_CALLS(X)                                                                             \
    X(rig_load_cycles)                                                                             \
    X(rig_for_object_cycles)                                                                       \
    X(light_normal_cycles)                                                                         \
    X(project_lit_cycles)                                                                          \
    X(triangle_cycles)                                                                             \
    X(triangle_three_tints_cycles)                                                                 \
    X(triangle_fogged_cycles)                                                                      \
    X(batch_cycles)                                                                                \
    X(batch_fogged_cycles)                                                                         \
    X(batch_project_cycles)                                                                        \
    X(batch_light_cycles)                                                                          \
    X(view_init_cycles)                                                                            \
    X(view_load_cycles)                                                                            \
    X(culled_mesh_cycles)

typedef struct call_timings {
#define BENCH_FIELD(name) uint32_t name;
    BENCH_CALLS(BENCH_FIELD)
#undef BENCH_FIELD
} call_timings;

// Cycles for one frame of the pack, from its own camera.
typedef struct pack_timings {
    uint32_t triangles, drawn, drawn_by_usual_loop;
    uint32_t cycles, cold_cycles, cycles_without_scratchpad, cycles_in_fog, usual_loop_cycles;
    uint32_t vertex_pass_cycles, vertices; // of its clusters that have a shade for each position
} pack_timings;

#endif
