#include "mesh/shading.h"

#include <gtelight/math.h>

#include "light/rig_registers.h"
#include "mesh/vertex_passes.h"

static const gtl_color *tints_of(const mesh_draw *draw, const gtl_cluster *cluster) {
    return cluster->flags & GTL_CLUSTER_TINTED ? &draw->geometry->tints[cluster->first_tint] : NULL;
}

__attribute__((noinline)) static void shade_unlit(const mesh_draw *draw,
                                                  const gtl_cluster *cluster) {
    const gtl_color *tints = tints_of(draw, cluster);
    if (tints) {
        copy_tints(draw->run.cache, tints, cluster->shade_count, draw->run.style & STYLE_TEXTURED);
    } else {
        fill_colors(draw->run.cache, draw->tint, cluster->shade_count);
    }
}

// The baked light takes the place of BK, shade by shade.
__attribute__((noinline)) static void shade_baked(gtl_gte *gte, const mesh_draw *draw,
                                                  const gtl_cluster *cluster, bool backs) {
    matrix_words directions = read_matrix_words(gte, GTL_LLM);
    gtl_light_rig rig = draw->view->rig_over_baked;
    if (draw->to_world) {
        rig = gtl_light_rig_for_object(&rig, &draw->to_world->matrix);
    }
    if (draw->rigid) {
        rig = gtl_light_rig_for_object(&rig, &draw->rigid->matrix);
    }
    gtl_light_rig_load(gte, &rig);
    if (backs) {
        gtl_frame_turn_lights_over(gte);
    }
    shade_unlit(draw, cluster);
    const gtl_vec3 *normals = &draw->run.arrays.normals[cluster->first_normal];
    const gtl_color *baked = &draw->geometry->baked[cluster->first_baked];
    gtl_color *colors = draw->run.cache->colors;
    for (uint32_t i = 0; i < cluster->shade_count; i++) {
        uint32_t light = gtl_color_word(baked[i]);
        gtl_gte_write(gte, GTL_RBK, (uint32_t)rig.ambient[0] + (light << 5 & 0x1FE0));
        gtl_gte_write(gte, GTL_GBK, (uint32_t)rig.ambient[1] + (light >> 3 & 0x1FE0));
        gtl_gte_write(gte, GTL_BBK, (uint32_t)rig.ambient[2] + (light >> 11 & 0x1FE0));
        gtl_gte_write(gte, GTL_RGBC, gtl_color_word(colors[i]));
        gtl_gte_load_vector(gte, GTL_VXY0, &normals[i]);
        gtl_gte_start(gte, GTL_NCCS);
        colors[i] = gtl_color_from_word(gtl_gte_result(gte, GTL_RGB2));
    }
    load_matrix_words(gte, GTL_LLM, directions);
    load_light_colors(gte, draw->view->light_colors);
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

void gtl_shade_cluster(gtl_gte *gte, const mesh_draw *draw, const gtl_cluster *cluster,
                       bool backs) {
    if (draw->materials[cluster->material].flags & GTL_MATERIAL_UNLIT) {
        shade_unlit(draw, cluster);
    } else if (cluster->flags & GTL_CLUSTER_BAKED) {
        shade_baked(gte, draw, cluster, backs);
    } else {
        if (backs) {
            gtl_frame_turn_lights_over(gte);
        }
        shade_lit(gte, draw, cluster);
        if (backs) {
            gtl_frame_turn_lights_over(gte);
        }
    }
}
