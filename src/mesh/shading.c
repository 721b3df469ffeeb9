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

// Lights that have no colour have no direction either, so they suit every mesh of a draw.
__attribute__((noinline)) static void prepare_baked_surface(gtl_gte *gte, mesh_draw *draw) {
    gtl_light_rig rig = draw->view->rig_over_baked;
    bool dark = true;
    for (int i = 0; i < 3; i++) {
        const int16_t *color = rig.lights[i].color;
        dark &= !(color[0] | color[1] | color[2]);
    }
    if (!dark && draw->to_world) {
        rig = gtl_light_rig_for_object(&rig, &draw->to_world->matrix);
    }
    if (!dark && draw->rigid) {
        rig = gtl_light_rig_for_object(&rig, &draw->rigid->matrix);
    }
    gtl_surface_init(gte, &draw->baked_surface, &(gtl_surface_def){.rig = &rig});
    draw->baked_surface_suits = dark ? SUITS_DRAW : SUITS_MESH;
}

__attribute__((noinline)) static void shade_baked(gtl_gte *gte, mesh_draw *draw,
                                                  const gtl_cluster *cluster, bool backs) {
    if (!draw->baked_surface_suits) {
        prepare_baked_surface(gte, draw);
    }
    const gtl_vec3 *normals = &draw->run.arrays.normals[cluster->first_normal];
    gtl_vec3 turned[GTL_CLUSTER_MAX_SHADES];
    if (backs && draw->baked_surface_suits == SUITS_MESH) {
        for (uint32_t i = 0; i < cluster->shade_count; i++) {
            turned[i] = (gtl_vec3){saturate_i16(-normals[i].x), saturate_i16(-normals[i].y), saturate_i16(-normals[i].z), 0};
        }
        normals = turned;
    }
    gtl_color *colors = draw->run.cache->colors;
    bool tinted = cluster->flags & GTL_CLUSTER_TINTED;
    if (tinted) {
        shade_unlit(draw, cluster);
    }
    gtl_surface_batch batch;
    batch.count = cluster->shade_count;
    batch.normals = normals;
    batch.positions = NULL;
    batch.tints = tinted ? colors : NULL;
    batch.baked = &draw->geometry->baked[cluster->first_baked];
    batch.colors = colors;
    batch.highlights = NULL;
    batch.tint = gtl_color_from_word(draw->tint);
    batch.skipped_sources = 0;
    batch.anchored = false;
    matrix_words directions = read_matrix_words(gte, GTL_LLM);
    gtl_surface_light_batch(gte, &draw->baked_surface, &batch);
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

void gtl_shade_cluster(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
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
