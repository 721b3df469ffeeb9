// The C versions of the passes over positions. The console has cop2/vertices.inc and
// cop2/marks.inc.
#include <gtelight/batch.h>

#include "vertex/depth.h"
#include "vertex/run.h"

void gtl_project_rigid(gtl_gte *gte, face_run *run, const gtl_cluster *cluster) {
    vertex_cache *cache = run->cache;
    const gtl_vec3 *positions = &run->geometry->positions[cluster->first_position];
    uint16_t depths[GTL_CLUSTER_MAX_POSITIONS];
    gtl_project_batch(gte, &(gtl_vertex_batch){cluster->position_count, positions, NULL, NULL,
                                               cache->screen, depths, NULL});
    for (uint32_t i = 0; i < cluster->position_count; i++) {
        cache->depth[i] = (cached_depth){depths[i], 0, 0};
    }
}

void gtl_project_and_light(gtl_gte *gte, face_run *run, const gtl_cluster *cluster) {
    gtl_color *colors = run->cache->colors;
    const gtl_vec3 *normals = &run->geometry->normals[cluster->first_normal];
    gtl_project_rigid(gte, run, cluster);
    for (uint32_t i = 0; i < cluster->shade_count; i++) {
        colors[i] = gtl_color_from_word(run->tint);
    }
    gtl_light_batch(
        gte, &(gtl_vertex_batch){cluster->shade_count, NULL, normals, colors, NULL, NULL, colors});
}

void gtl_weigh_fog(gtl_gte *gte, face_run *run, const gtl_cluster *cluster) {
    (void)gte;
    for (uint32_t i = 0; i < cluster->position_count; i++) {
        run->cache->depth[i].fog = fog_weight(&run->view->fog_ramp, run->cache->depth[i].z);
    }
}

// Nearer than the divider reaches, a position is drawn too close to the centre, so one that seems
// outside the viewport is. Past the GTE's farthest depth, the opposite holds.
uint32_t gtl_mark_positions(vertex_cache *cache, const gtl_view *view, uint32_t count) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t z = cache->depth[i].z;
        uint32_t marks = z == GTL_GTE_MAX_DEPTH
                             ? OUTSIDE_UNSURE
                             : side_marks(&view->screen, gtl_xy_word(cache->screen[i]));
        marks |= (z < view->nearest_depth ? OUTSIDE_UNSURE : 0) | (z ? 0 : OUTSIDE_BEHIND) |
                 (z >= view->draw_distance ? OUTSIDE_FAR : 0);
        cache->depth[i].fog = fog_weight(&view->fog_ramp, z);
        cache->depth[i].outside = (uint8_t)marks;
        seen |= marks | (marks ^ 0xFF) << 8;
    }
    return seen;
}
