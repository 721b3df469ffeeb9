#include "shade/shading.h"

#include "face/style.h"
#include "shade/lamps.h"
#include "vertex/passes.h"

static const gtl_color *tints_of(const mesh_draw *draw, const gtl_cluster *cluster) {
    return cluster->flags & GTL_CLUSTER_TINTED ? &draw->geometry->tints[cluster->first_tint] : NULL;
}

RARE void shade_unlit(const mesh_draw *draw, const gtl_cluster *cluster) {
    const gtl_color *tints = tints_of(draw, cluster);
    if (tints) {
        copy_tints(draw->run.cache->colors, tints, cluster->shade_count,
                   draw->run.style & STYLE_TEXTURED);
    } else {
        fill_colors(draw->run.cache, draw->tint, cluster->shade_count);
    }
}

static void shade_lit(gtl_gte *gte, const mesh_draw *draw, const gtl_cluster *cluster) {
    const gtl_vec3 *normals = &draw->run.arrays.normals[cluster->first_normal];
    const gtl_color *tints = tints_of(draw, cluster);
    if (tints) {
        light_tinted_shades(gte, draw->run.cache, normals, cluster->shade_count, tints,
                            draw->run.style & STYLE_TEXTURED);
    } else {
        light_shades(gte, draw->run.cache, normals, cluster->shade_count, draw->tint);
    }
}

bool gtl_shade_cluster(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool backs) {
    const gtl_material *material = &draw->materials[cluster->material];
    if (material->flags & GTL_MATERIAL_UNLIT) {
        shade_unlit(draw, cluster);
        return false;
    }
    if (cluster->flags & GTL_CLUSTER_BAKED || draw->near_sources ||
        shine_of(draw->geometry, material)) {
        return gtl_light_as_surface(gte, draw, cluster, backs);
    }
    if (backs) {
        gtl_frame_turn_lights_over(gte);
    }
    shade_lit(gte, draw, cluster);
    if (backs) {
        gtl_frame_turn_lights_over(gte);
    }
    return false;
}
