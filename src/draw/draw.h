// One draw call, of one mesh or of many that share their geometry and options.
#ifndef SRC_DRAW_DRAW_H
#define SRC_DRAW_DRAW_H

#include <gtelight/highlight.h>
#include <gtelight/pack_format.h>

#include "draw/work.h"
#include "face/clip.h"
#include "vertex/frame.h"

// The console's instruction cache holds 1,024 instructions, so rare work stays out of line.
#define RARE __attribute__((noinline)) static

#define NO_KIND 0xFFFFFFFFu

typedef struct mesh_draw {
    face_run run;
    cutter cut;
    const gtl_view *view;
    const gtl_geometry *geometry;
    const gtl_material *materials;
    const gtl_view_frame *frame; // the view's world, or `own_frame`
    gtl_view_frame own_frame;
    const gtl_transform *to_world, *rigid; // of the frame, and of the mesh within it; or null

    // Neighbouring clusters tend to be of one kind, so what follows from it is kept: the run's
    // style and texture, and these.
    uint32_t kind; // a cluster's material and flags, and whether it is in fog
    uint32_t steps;
    uint32_t tint;

    uint32_t back_facing; // the list's count, if every triangle that it does not count is added
    uint32_t losses;      // the list's at the start
    vertex_cache cache;   // unless the view has scratch memory

    const gtl_pack_mesh *mesh;
    bool near_sources; // some of the view's reach it, and it has these bounds
    gtl_point world_centre;
    uint32_t world_radius;

    uint32_t surface_key; // zero until one is prepared
    bool surface_suits_this_mesh, surface_suits_any_mesh;
    bool surface_is_black;    // but for its sources
    uint32_t surface_sources; // how many it evaluates for each vertex
    uint32_t later_sources;   // the view's first that did not fit in it, or 0
    gtl_surface surface;
    gtl_color waiting_colors[GTL_CLUSTER_MAX_SHADES]; // while the cache holds highlights
    uint32_t *highlight_packets, *highlight_packets_end;
    uint32_t losses_before_faces;
} mesh_draw;

static inline const gtl_material *materials_of(const gtl_geometry *geometry,
                                               const gtl_draw_options *options) {
    return options && options->materials ? options->materials : geometry->materials;
}

static inline uint32_t counted_triangles(const gtl_draw_stats *stats) {
    return stats->drawn + stats->out_of_view + stats->no_room;
}

static inline uint32_t losses(const gtl_draw_stats *stats) {
    return stats->no_room + stats->lost_pieces;
}

void gtl_draw_begin(gtl_gte *gte, mesh_draw *draw, const gtl_view *view,
                    const gtl_geometry *geometry, const gtl_draw_options *options);

// A range of `clusters`, under a `rigid` transform within the draw's frame, or none.
void gtl_draw_mesh(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *clusters,
                   const gtl_pack_mesh *mesh, const gtl_transform *rigid);

static inline gtl_status end_draw(gtl_gte *gte, mesh_draw *draw) {
    if (draw->cut.queue.start) {
        gtl_subdivide_queue(gte, &draw->cut, &draw->run, gtl_clip_triangle);
    }
    gtl_draw_stats *stats = &draw->run.list->stats;
    stats->back_facing = draw->back_facing - counted_triangles(stats);
    return losses(stats) - pieces_past_limit(&draw->cut) == draw->losses ? GTL_OK : GTL_BUFFER_FULL;
}

#endif
