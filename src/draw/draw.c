#include "draw/draw.h"

#include <gtelight/math.h>

#include "draw/runs.h"
#include "light/rig_registers.h"

void gtl_draw_take_rig(mesh_draw *draw, const gtl_light_rig *rig) {
    rig_to_registers(rig, draw->own_directions, draw->own_colors);
    draw->lighting.rig = rig;
    draw->lighting.colors = draw->own_colors;
    draw->world_directions = draw->own_directions;
}

unsigned gtl_draw_measure_frame(gtl_gte *gte, mesh_draw *draw) {
    gtl_view_frame *frame = &draw->own_frame;
    gtl_frame_measure(gte, frame, draw->lighting.rig, &draw->lighting.to_world->matrix);
    return (frame->rigid ? 0 : PLACE_SCALED) | (frame->mirrored ? PLACE_MIRRORED : 0);
}

unsigned gtl_draw_enter_world(gtl_gte *gte, mesh_draw *draw) {
    static const gtl_transform identity = GTL_TRANSFORM_IDENTITY;
    const gtl_view *view = draw->run.view;
    if (!view->world.rigid || draw->world_directions != view->world.lights) {
        gtl_locate_object(gte, view, &identity, 0);
        return enter_object(gte, draw, &identity, false);
    }
    draw->lighting.to_world = NULL;
    draw->lighting.frame = &view->world;
    gtl_draw_enter_node(gte, draw, NULL);
    return 0;
}

void gtl_draw_enter_node(gtl_gte *gte, mesh_draw *draw, const gtl_transform *rigid) {
    draw_lighting *lighting = &draw->lighting;
    lighting->rigid = rigid;
    lighting->directions = rigid ? draw->node_directions : lighting->frame->lights;
    gtl_frame_load(gte, lighting->frame, rigid, draw->node_directions);
}

// Locates several clusters before drawing any, which spares the instruction cache and lets
// neighbours in the same place be one run.
RARE void draw_located(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *clusters, uint32_t count,
                       unsigned shared) {
    enum { AT_ONCE = 32 };
    uint8_t places[AT_ONCE + 1];
    for (uint32_t some; count; clusters += some, count -= some) {
        some = count < AT_ONCE ? count : AT_ONCE;
        gtl_locate_clusters(gte, draw->run.view, clusters, some, draw->lighting.frame->stretch,
                            places);
        places[some] = UINT8_MAX;
        uint32_t out_of_view = 0;
        for (uint32_t first = 0, end; first < some; first = end) {
            const unsigned place = places[first];
            end = first + 1;
            if (place & SPHERE_OUT_OF_VIEW) {
                out_of_view += clusters[first].triangle_count;
                continue;
            }
            while (places[end] == place) {
                end++;
            }
            gtl_draw_clusters(gte, draw, &clusters[first], &clusters[end], place | shared);
        }
        count_out_of_view(draw->run.view, out_of_view);
    }
}

RARE void locate_and_draw(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *first,
                          const gtl_pack_mesh *mesh, unsigned shared) {
    const gtl_sphere bounds = mesh->bounds;
    const unsigned place =
        gtl_locate_sphere(gte, draw->run.view, &(gtl_point){bounds.x, bounds.y, bounds.z},
                          stretched(bounds.radius, draw->lighting.frame->stretch));
    shared |= place & SPHERE_AT_EYE ? PLACE_EYE_WITHIN : 0;
    if (place & SPHERE_OUT_OF_VIEW) {
        count_out_of_view(draw->run.view, mesh->triangle_count);
    } else if (place & SPHERE_MIXED && mesh->cluster_count > 1) {
        draw_located(gte, draw, first, mesh->cluster_count, shared);
    } else {
        gtl_draw_clusters(gte, draw, first, first + mesh->cluster_count, place | shared);
    }
}

void gtl_draw_mesh(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *clusters,
                   const gtl_pack_mesh *mesh, unsigned place) {
    const gtl_cluster *first = &clusters[mesh->first_cluster];
    draw->lighting.bounds = &mesh->bounds;
    draw->lighting.origin = &mesh->origin;
    draw->lighting.surface_key = 0;
    if (place & SPHERE_MIXED) {
        locate_and_draw(gte, draw, first, mesh, place & (PLACE_SCALED | PLACE_MIRRORED));
    } else {
        gtl_draw_clusters(gte, draw, first, first + mesh->cluster_count, place);
    }
}

void gtl_draw_mesh_from_origin(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *clusters,
                               const gtl_pack_mesh *mesh, unsigned place) {
    const column pivot = {gtl_gte_read(gte, GTL_TRX), gtl_gte_read(gte, GTL_TRY),
                          gtl_gte_read(gte, GTL_TRZ)};
    gtl_frame_move_origin(gte, &mesh->origin);
    gtl_draw_mesh(gte, draw, clusters, mesh, place);
    load_translation(gte, pivot);
}
