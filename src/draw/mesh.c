// The calls that draw a mesh of the game's own, or one of a pack's.
#include "draw/small.h"
#include "draw/small_run.h"

static inline uint32_t mesh_reach(const gtl_mesh *mesh) {
    return reach_of(mesh_centre(&mesh->bounds, &mesh->origin), mesh->bounds.radius);
}

static inline bool is_one_cluster(const gtl_mesh *mesh) {
    return mesh->cluster_count == 1 && !has_origin(&mesh->origin);
}

RARE gtl_status draw_in_full(gtl_gte *gte, const gtl_view *view, const gtl_mesh *mesh,
                             const gtl_draw_options *options) {
    const gtl_pack_mesh range = {0, mesh->cluster_count, mesh->triangle_count, mesh->bounds,
                                 mesh->origin};
    const gtl_pack_extent extent = {mesh_centre(&range.bounds, &range.origin), range.bounds.radius,
                                    0};
    mesh_draw draw;
    gtl_draw_begin(gte, &draw, view, mesh->geometry, options, mesh->triangle_count);
    const unsigned place = enter_frame(gte, &draw, view, options) | SPHERE_MIXED;
    begin_object(&draw, &extent);
    (has_origin(&range.origin) ? gtl_draw_mesh_from_origin
                               : gtl_draw_mesh)(gte, &draw, mesh->clusters, &range, place);
    return gtl_draw_end(gte, &draw);
}

gtl_status gtl_mesh_draw(gtl_gte *gte, const gtl_view *view, const gtl_mesh *mesh,
                         const gtl_draw_options *options) {
    const gtl_transform *to_world = transform_of(options);
    if (to_world && gtl_cull_object(gte, view, to_world, mesh_reach(mesh))) {
        count_out_of_view(view, mesh->triangle_count);
        return GTL_OK;
    }
    if (to_world && is_one_cluster(mesh) &&
        gtl_draw_small(gte, view, mesh->geometry, options, mesh->clusters)) {
        return GTL_OK;
    }
    return draw_in_full(gte, view, mesh, options);
}

// Returns how many it drew before one that needs a draw of its own.
RARE size_t draw_small_instances(gtl_gte *gte, const gtl_view *view, const gtl_mesh *mesh,
                                 const gtl_transform *transforms, size_t count,
                                 const gtl_draw_options *options) {
    instance_run shared;
    shared.cluster = mesh->clusters;
    shared.material = &materials_of(mesh->geometry, options)[shared.cluster->material];
    shared.reach = mesh_reach(mesh);
    if (!needs_only_a_rig(shared.cluster, shared.material)) {
        return 0;
    }
    gtl_begin_instances(gte, &shared, view, mesh, options);
    return (size_t)(gtl_draw_small_instances(gte, &shared, transforms, transforms + count) -
                    transforms);
}

gtl_status gtl_mesh_draw_instances(gtl_gte *gte, const gtl_view *view, const gtl_mesh *mesh,
                                   const gtl_transform *transforms, size_t count,
                                   const gtl_draw_options *options) {
    gtl_draw_options each = options ? *options : (gtl_draw_options){0};
    const bool is_small = is_one_cluster(mesh) && view->world.rigid && !view->has_sources;
    gtl_status status = GTL_OK;
    for (size_t i = 0; i < count; i++) {
        if (is_small) {
            i += draw_small_instances(gte, view, mesh, &transforms[i], count - i, &each);
        }
        if (i < count) {
            each.transform = &transforms[i];
            const gtl_status own = gtl_mesh_draw(gte, view, mesh, &each);
            status = own > status ? own : status; // a missing stage outranks a full buffer
        }
    }
    return status;
}
