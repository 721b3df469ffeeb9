#include "shade/near_sources.h"

#include <gtelight/math.h>

#include "freestanding.h"

static inline uint32_t source_total(const gtl_view *view) {
    return view->source_count + view->has_torch;
}

static inline const gtl_light_source *source_at(const gtl_view *view, uint32_t index) {
    return index < view->source_count ? &view->sources[index] : &view->torch;
}

static inline bool reaches_mesh(const mesh_draw *draw, const gtl_light_source *source) {
    return gtl_light_source_reaches(source, draw->world_centre, draw->world_radius);
}

void gtl_find_sources(mesh_draw *draw) {
    const gtl_pack_mesh *mesh = draw->mesh;
    gtl_point centre = {mesh->bounds.x + mesh->origin.x * 4096,
                        mesh->bounds.y + mesh->origin.y * 4096,
                        mesh->bounds.z + mesh->origin.z * 4096};
    if (draw->rigid) {
        centre = gtl_transform_apply(draw->rigid, centre);
    }
    if (draw->to_world) {
        centre = gtl_transform_apply(draw->to_world, centre);
    }
    draw->world_centre = centre;
    draw->world_radius = (uint32_t)((uint64_t)mesh->bounds.radius * draw->frame->stretch >> 12) + 1;
    const gtl_view *view = draw->view;
    bool near = false;
    for (uint32_t i = 0; !near && i < source_total(view); i++) {
        near = reaches_mesh(draw, source_at(view, i));
    }
    if (near != draw->near_sources) {
        draw->near_sources = near;
        draw->kind = NO_KIND;
    }
    draw->surface_key = near ? 0 : draw->surface_key;
}

gtl_point gtl_point_in_mesh(const mesh_draw *draw, gtl_point in_world) {
    enum { REACH = 1 << 29 };
    gtl_point at = draw->to_world ? gtl_transform_undo(draw->to_world, in_world) : in_world;
    at = draw->rigid ? gtl_transform_undo(draw->rigid, at) : at;
    const gtl_vec3 *origin = &draw->mesh->origin;
    return (gtl_point){clamp_i32(subtract_i32(at.x, origin->x * 4096), -REACH, REACH),
                       clamp_i32(subtract_i32(at.y, origin->y * 4096), -REACH, REACH),
                       clamp_i32(subtract_i32(at.z, origin->z * 4096), -REACH, REACH)};
}

static gtl_vec3 undo_turn(const gtl_transform *transform, gtl_vec3 direction) {
    if (!transform) {
        return direction;
    }
    gtl_mat3 back = gtl_mat3_transpose(&transform->matrix);
    return gtl_mat3_apply(&back, direction);
}

size_t gtl_take_vertex_sources(const mesh_draw *draw, uint32_t left_out_flags, uint32_t *next,
                               gtl_light_source *taken) {
    const gtl_view *view = draw->view;
    size_t count = 0;
    for (uint32_t i = *next; i < source_total(view); i++) {
        const gtl_light_source *source = source_at(view, i);
        if ((source->flags & (GTL_SOURCE_PER_VERTEX | left_out_flags)) != GTL_SOURCE_PER_VERTEX ||
            !reaches_mesh(draw, source)) {
            continue;
        }
        if (count == GTL_SURFACE_MAX_SOURCES) {
            *next = i;
            return count;
        }
        gtl_light_source *own = &taken[count++];
        *own = *source;
        own->position = gtl_point_in_mesh(draw, source->position);
        if (source->type != GTL_LAMP_POINT) {
            own->to_light = undo_turn(draw->rigid, undo_turn(draw->to_world, source->to_light));
        }
    }
    *next = 0;
    return count;
}

RARE void fold(gtl_gte *gte, const mesh_draw *draw, const gtl_light_source *sources, uint32_t count,
               uint32_t left_out_flags, gtl_light_rig *rig) {
    const gtl_gather_def def = {
        rig, sources, count, draw->world_centre, draw->world_radius, left_out_flags};
    gtl_light_rig_gather(gte, rig, &def);
    REPORT_WORK(draw->run.list, .gatherings = 1);
}

void gtl_fold_sources(gtl_gte *gte, const mesh_draw *draw, uint32_t left_out_flags,
                      gtl_light_rig *rig) {
    const gtl_view *view = draw->view;
    for (uint32_t i = 0; i < view->source_count; i++) {
        if (!(view->sources[i].flags & left_out_flags)) {
            fold(gte, draw, &view->sources[i], view->source_count - i, left_out_flags, rig);
            break;
        }
    }
    if (view->has_torch && !(view->torch.flags & left_out_flags)) {
        fold(gte, draw, &view->torch, 1, 0, rig);
    }
}
