// The calls that draw a mesh of the game's own, or one of a pack's.
#include "draw/runs.h"

static inline gtl_pack_mesh range_of(const gtl_mesh *mesh) {
    return (gtl_pack_mesh){0, mesh->cluster_count, mesh->triangle_count, mesh->bounds,
                           mesh->origin};
}

static inline uint32_t mesh_reach(const gtl_mesh *mesh) {
    return reach_of(mesh_centre(&mesh->bounds, &mesh->origin), mesh->bounds.radius);
}

static void draw_object(gtl_gte *gte, mesh_draw *draw, const gtl_mesh *mesh, unsigned place) {
    const gtl_pack_mesh range = range_of(mesh);
    const gtl_pack_extent extent = {mesh_centre(&range.bounds, &range.origin), range.bounds.radius,
                                    0};
    begin_object(draw, &extent);
    (has_origin(&range.origin) ? gtl_draw_mesh_from_origin
                               : gtl_draw_mesh)(gte, draw, mesh->clusters, &range, place);
}

RARE gtl_status draw_in_view(gtl_gte *gte, const gtl_view *view, const gtl_mesh *mesh,
                             const gtl_draw_options *options, unsigned place) {
    mesh_draw draw;
    begin_draw(gte, &draw, view, mesh->geometry, options, mesh->triangle_count);
    place |= options && options->transform ? enter_object(gte, &draw, options->transform, false)
                                           : gtl_draw_enter_world(gte, &draw);
    draw_object(gte, &draw, mesh, place);
    return end_draw(gte, &draw);
}

gtl_status gtl_mesh_draw(gtl_gte *gte, const gtl_view *view, const gtl_mesh *mesh,
                         const gtl_draw_options *options) {
    const gtl_transform *to_world = options ? options->transform : NULL;
    const unsigned place =
        to_world ? gtl_locate_object(gte, view, to_world, mesh_reach(mesh)) : SPHERE_MIXED;
    if (place & SPHERE_OUT_OF_VIEW) {
        count_out_of_view(view, mesh->triangle_count);
        return GTL_OK;
    }
    return draw_in_view(gte, view, mesh, options, place);
}

// Most instances of a small mesh lie alike, and are one run. The first of those sets the run up as
// any draw would, and the rest use it again.
gtl_status gtl_mesh_draw_instances(gtl_gte *gte, const gtl_view *view, const gtl_mesh *mesh,
                                   const gtl_transform *transforms, size_t count,
                                   const gtl_draw_options *options) {
    enum { NO_PLACE = SPHERE_OUT_OF_VIEW };
    mesh_draw draw;
    begin_draw(gte, &draw, view, mesh->geometry, options, mesh->triangle_count * (uint32_t)count);
    const uint32_t reach = mesh_reach(mesh);
    const gtl_cluster *first = mesh->clusters, *end = first + mesh->cluster_count;
    const bool repeats = first != end && end_of_run(first, end) == end && !view->has_sources &&
                         !has_origin(&mesh->origin);
    const bool is_rigid = view->world.rigid;
    unsigned prepared = NO_PLACE;
    for (; count; count--, transforms++) {
        unsigned place = gtl_locate_rigid_object(gte, view, transforms, reach);
        if (place & SPHERE_OUT_OF_VIEW) {
            count_out_of_view(view, mesh->triangle_count);
            continue;
        }
        place |= enter_object(gte, &draw, transforms, is_rigid);
        if (place == prepared) {
            const matrix_words lights = words_of(draw.own_frame.lights);
            load_matrix_words(gte, GTL_LLM, lights);
            const gtl_cluster *next = gtl_draw_run(gte, &draw.run, first, end);
            if (next != end) {
                gtl_draw_clusters(gte, &draw, next, end, place);
                prepared = NO_PLACE;
            }
        } else {
            draw.whole_run = false;
            draw_object(gte, &draw, mesh, place);
            prepared =
                repeats && !(place & SPHERE_MIXED) && draw.whole_run && !draw.lighting.surface_key
                    ? place
                    : NO_PLACE;
        }
    }
    return end_draw(gte, &draw);
}
