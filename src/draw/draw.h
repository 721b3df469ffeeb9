// One draw call, of one mesh or of many that share their geometry and options.
//
// It goes down through objects, meshes and runs of clusters, and culls each before it does anything
// else for it. Each cluster then goes through the stages: project, shade, emit.
#ifndef SRC_DRAW_DRAW_H
#define SRC_DRAW_DRAW_H

#include <gtelight/pack_format.h>

#include "draw/enter.h"
#include "face/cut.h"
#include "shade/lighting.h"
#include "vertex/frame.h"

// Flags of the whole mesh, stored above a cluster's SPHERE_ bits.
enum { PLACE_SCALED = 1 << 8, PLACE_MIRRORED = 1 << 9, PLACE_EYE_WITHIN = 1 << 10 };

typedef struct mesh_draw {
    face_run run;
    cutter cut;
    const gtl_material *materials;
    cluster_pass *shade; // fills the cache with all the colours of one of the run's clusters

    uint32_t back_facing; // the list's count, if every triangle that it does not count is added
    uint32_t losses;      // the list's at the start
    bool lacks_stage;
    bool whole_run; // the last run took one call of gtl_draw_run, which could draw it again

    const uint32_t *world_directions;          // the rig's LLM
    uint32_t own_directions[5], own_colors[8]; // of a rig that the options give
    gtl_view_frame own_frame;
    uint32_t node_directions[5];
    draw_lighting lighting;
    vertex_cache cache; // unless the view has scratch memory
} mesh_draw;

static inline const gtl_material *materials_of(const gtl_geometry *geometry,
                                               const gtl_draw_options *options) {
    return options && options->materials ? options->materials : geometry->materials;
}

static inline uint32_t losses(const gtl_draw_stats *stats) {
    return stats->no_room + stats->lost_pieces;
}

// Makes the options' rig the draw's.
void gtl_draw_take_rig(mesh_draw *draw, const gtl_light_rig *rig);

// Changes no GTE register but those of the projection. `triangle_count` is of all that it will be
// given.
ALWAYS_INLINE void begin_draw(gtl_gte *gte, mesh_draw *draw, const gtl_view *view,
                              const gtl_geometry *geometry, const gtl_draw_options *options,
                              uint32_t triangle_count) {
    const gtl_draw_stats *stats = &view->list->stats;
    face_run *run = &draw->run;
    run->cache = view->scratch ? view->scratch : &draw->cache;
    run->view = view;
    run->geometry = geometry;
    run->slot_at_eye = view->slot_at_eye + (options ? options->bias : 0);
    run->put_off = NULL;
    run->lighting = &draw->lighting;
    draw->materials = materials_of(geometry, options);
    draw->back_facing = stats->back_facing + counted_triangles(stats) + triangle_count;
    draw->losses = losses(stats);
    draw->lacks_stage = false;
    begin_cutting(&draw->cut, view);
    gtl_projection_load(gte, view->centre, view->focal_length);
    draw->lighting.rig = &view->rig;
    draw->lighting.colors = view->light_colors;
    draw->world_directions = view->world.lights;
    if (options && options->rig) {
        gtl_draw_take_rig(draw, options->rig);
    }
}

ALWAYS_INLINE gtl_status end_draw(gtl_gte *gte, mesh_draw *draw) {
    if (draw->cut.queue.start) {
        gtl_stages.subdivision->subdivide_queue(gte, &draw->cut, &draw->run);
    }
    gtl_draw_stats *stats = &draw->run.view->list->stats;
    stats->back_facing = draw->back_facing - counted_triangles(stats);
    return draw->lacks_stage                                               ? GTL_STAGE_MISSING
           : losses(stats) - pieces_past_limit(&draw->cut) == draw->losses ? GTL_OK
                                                                           : GTL_BUFFER_FULL;
}

static inline void count_out_of_view(const gtl_view *view, uint32_t triangle_count) {
    view->list->stats.out_of_view += triangle_count;
}

// These give the draw a frame, load it, and return its PLACE_ bits. The first is the world's. The
// second follows gtl_locate_object.
unsigned gtl_draw_enter_world(gtl_gte *gte, mesh_draw *draw);
unsigned gtl_draw_measure_frame(gtl_gte *gte, mesh_draw *draw);

ALWAYS_INLINE unsigned enter_object(gtl_gte *gte, mesh_draw *draw, const gtl_transform *to_world,
                                    bool is_promised) {
    draw->lighting.to_world = to_world;
    draw->lighting.frame = &draw->own_frame;
    draw->lighting.rigid = NULL;
    draw->lighting.directions = draw->own_frame.lights;
    return gtl_enter_frame(gte, &draw->own_frame, draw->world_directions, is_promised)
               ? 0
               : gtl_draw_measure_frame(gte, draw);
}

// For meshes under a `rigid` transform within the frame, or with null, under none.
void gtl_draw_enter_node(gtl_gte *gte, mesh_draw *draw, const gtl_transform *rigid);

// Says that the meshes to come are lit as one object, with these bounds in the frame's space.
ALWAYS_INLINE void begin_object(mesh_draw *draw, const gtl_pack_extent *extent) {
    draw->lighting.object = extent;
    draw->lighting.folded[0].left_out_flags = draw->lighting.folded[1].left_out_flags = NOT_FOLDED;
}

// `place` has the frame's PLACE_ bits, and the SPHERE_ bits of something that holds the mesh. The
// second is for a mesh that has an origin.
void gtl_draw_mesh(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *clusters,
                   const gtl_pack_mesh *mesh, unsigned place);
void gtl_draw_mesh_from_origin(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *clusters,
                               const gtl_pack_mesh *mesh, unsigned place);

static inline bool has_origin(const gtl_vec3 *origin) {
    const gtl_vec3_words words = gtl_vec3_to_words(origin);
    return words.xy | words.z;
}

#endif
