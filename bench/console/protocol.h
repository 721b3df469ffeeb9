// What the console's benchmark programs report.
#ifndef BENCH_CONSOLE_PROTOCOL_H
#define BENCH_CONSOLE_PROTOCOL_H

#include <stdint.h>

// Each call is timed this many times over, and each batch has this many vertices.
enum { BENCH_REPEATS = 256 };

// Keys of the results. Their cycles are divided by BENCH_REPEATS.
#define BENCH_CALLS(X)                                                                             \
    X(rig_load_cycles)                                                                             \
    X(rig_for_object_cycles)                                                                       \
    X(rig_load_for_object_cycles)                                                                  \
    X(rig_aim_for_object_cycles)                                                                   \
    X(mat3_multiply_cycles)                                                                        \
    X(gte_mat3_multiply_cycles)                                                                    \
    X(transform_multiply_cycles)                                                                   \
    X(gte_transform_multiply_cycles)                                                               \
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

#define BENCH_SURFACES(X)                                                                          \
    X(diffuse_cycles)                                                                              \
    X(white_highlight_cycles)                                                                      \
    X(white_highlight_wide_cycles)                                                                 \
    X(white_highlight_tinted_cycles)                                                               \
    X(white_highlight_apart_cycles)                                                                \
    X(white_highlight_batch_of_one_cycles)                                                         \
    X(white_highlight_worst_cycles)                                                                \
    X(three_highlights_cycles)                                                                     \
    X(three_highlights_wide_cycles)                                                                \
    X(three_highlights_worst_cycles)                                                               \
    X(phong_highlight_cycles)                                                                      \
    X(three_phong_highlights_cycles)                                                               \
    X(local_highlight_cycles)                                                                      \
    X(three_local_highlights_cycles)                                                               \
    X(point_light_cycles)                                                                          \
    X(point_light_phong_cycles)                                                                    \
    X(point_light_matte_cycles)                                                                    \
    X(point_light_worst_cycles)                                                                    \
    X(point_light_matte_worst_cycles)                                                              \
    X(spot_light_cycles)                                                                           \
    X(torch_cycles)                                                                                \
    X(torch_out_of_range_cycles)                                                                   \
    X(torch_batch_of_one_cycles)                                                                   \
    X(baked_cycles)                                                                                \
    X(baked_and_rig_cycles)                                                                        \
    X(surface_init_cycles)                                                                         \
    X(surface_init_white_cycles)                                                                   \
    X(surface_init_torch_cycles)                                                                   \
    X(gather_eight_cycles)                                                                         \
    X(gather_full_rig_cycles)                                                                      \
    X(gather_one_cycles)                                                                           \
    X(gather_eight_out_of_range_cycles)

#define BENCH_FIELD(name) uint32_t name;

typedef struct call_timings {
    BENCH_CALLS(BENCH_FIELD)
} call_timings;

typedef struct surface_timings {
    BENCH_SURFACES(BENCH_FIELD)
} surface_timings;

// Cycles for one frame of the pack, from its own camera.
typedef struct pack_timings {
    uint32_t triangles, drawn, drawn_by_usual_loop, drawn_by_quad_loop;
    uint32_t cycles, cold_cycles, cycles_without_scratchpad, cycles_in_fog;
    uint32_t usual_loop_cycles, quad_loop_cycles;
    uint32_t vertex_pass_cycles, vertices; // of its clusters that have a shade for each position
} pack_timings;

enum { BENCH_BOXES = 50 };

// One frame of all the boxes, and the triangles that it sent.
typedef struct timed_boxes {
    uint32_t cycles, triangles;
    uint32_t checksum; // of its packets
} timed_boxes;

typedef struct box_timings {
    timed_boxes plain, culled, instances, lit, usual_loop, quad_loop;
} box_timings;

#endif
