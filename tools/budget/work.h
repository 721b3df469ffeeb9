// A frame's work, counted by kind. Its cycles are the counts times the costs in costs.inc.
#ifndef TOOLS_BUDGET_WORK_H
#define TOOLS_BUDGET_WORK_H

#include "render/ps1_renderer.h"

// Each cost is on top of those of the wider kinds, which count the same thing too.
#define CPU_WORK(X)                                                                                \
    X(CPU_FRAMES)           /* clearing the table and setting up the view */                       \
    X(CPU_MESHES)           /* in view or not */                                                   \
    X(CPU_LOCATED_CLUSTERS) /* tested against the view */                                          \
    X(CPU_CLUSTERS)         /* drawn */                                                            \
    X(CPU_CLUSTER_KINDS)    /* changes of material or flags */                                     \
    X(CPU_STEPPED_CLUSTERS) /* which need more than the one loop in assembly */                    \
    X(CPU_BAKED_CLUSTERS)                                                                          \
    X(CPU_POSITIONS)                                                                               \
    X(CPU_FOGGED_POSITIONS)                                                                        \
    X(CPU_CHECKED_POSITIONS) /* tested against the view */                                         \
    X(CPU_LIT_SHADES)        /* in a pass of their own */                                          \
    X(CPU_TINTED_SHADES)                                                                           \
    X(CPU_BAKED_SHADES)                                                                            \
    X(CPU_FACES)                                                                                   \
    X(CPU_CHECKED_FACES)                                                                           \
    X(CPU_SPLITTABLE_FACES)                                                                        \
    X(CPU_RARE_FACES) /* blended, or fogged through a mask */                                      \
    X(CPU_HARD_FACES) /* put off by the plain loop */                                              \
    X(CPU_PACKET_WORDS)                                                                            \
    X(CPU_TRIANGLES) /* drawn whole */                                                             \
    X(CPU_FACETED_TRIANGLES)                                                                       \
    X(CPU_BIASED_TRIANGLES)                                                                        \
    X(CPU_FOGGED_TRIANGLES)                                                                        \
    X(CPU_RARE_TRIANGLES)                                                                          \
    X(CPU_CUT_TRIANGLES)                                                                           \
    X(CPU_SURFACES)                                                                                \
    X(CPU_GATHERINGS)                                                                              \
    X(CPU_HIGHLIGHT_SHADES)                                                                        \
    X(CPU_LOCAL_SHADES)                                                                            \
    X(CPU_POINT_LIT_SHADES)                                                                        \
    X(CPU_HIGHLIGHT_RUNS)                                                                          \
    X(CPU_HIGHLIGHT_FACES)                                                                         \
    X(CPU_CLIPPED_FACES)                                                                           \
    X(CPU_BATCHES) /* of subdivided pieces */                                                      \
    X(CPU_BATCH_POSITIONS)                                                                         \
    X(CPU_PIECES)

#define GPU_WORK(X)                                                                                \
    X(GPU_FRAMES)        /* the fill, and reading the table */                                     \
    X(GPU_FLAT_POLYGONS) /* a quad is one of these four, and two of the next */                    \
    X(GPU_TEXTURED_POLYGONS)                                                                       \
    X(GPU_GOURAUD_POLYGONS)                                                                        \
    X(GPU_GOURAUD_TEXTURED_POLYGONS)                                                               \
    X(GPU_FLAT_TRIANGLES)                                                                          \
    X(GPU_TEXTURED_TRIANGLES)                                                                      \
    X(GPU_GOURAUD_TRIANGLES)                                                                       \
    X(GPU_GOURAUD_TEXTURED_TRIANGLES)                                                              \
    X(GPU_ROWS)                                                                                    \
    X(GPU_PIXELS)                                                                                  \
    X(GPU_SHADED_PIXELS) /* Gouraud or textured */                                                 \
    X(GPU_TEXTURE_READS) /* lines of the texture cache that a triangle covers */

#define WORK_NAME(name) name,
typedef enum work_kind { CPU_WORK(WORK_NAME) GPU_WORK(WORK_NAME) WORK_KINDS } work_kind;
#undef WORK_NAME

typedef struct frame_work {
    double counts[WORK_KINDS];
} frame_work;

// Draws a frame as ps1_renderer_draw does, and adds the library's work.
bool count_cpu_work(ps1_renderer *renderer, const gtl_camera *camera, frame_work *work,
                    report *log);

// Adds the work of the packets that the library has put in a list.
void count_gpu_work(const gtl_draw_list *list, gtl_rect viewport, frame_work *work);

#endif
