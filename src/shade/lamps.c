#include "shade/lamps.h"

#include <gtelight/math.h>

#include "face/style.h"
#include "freestanding.h"
#include "light/highlight/passes.h"
#include "light/rig_registers.h"
#include "shade/near_sources.h"
#include "vertex/passes.h"

// What a prepared surface depends on, besides the mesh.
enum { KEY_VALID = 1, KEY_BAKED = 2, KEY_PLACED = 4, KEY_SHINE_SHIFT = 3 };

static inline bool is_scaled(const mesh_draw *draw) {
    return draw->to_world && !draw->frame->rigid;
}

// From the world's space to the mesh's.
static inline void turn_rig(const mesh_draw *draw, gtl_light_rig *rig) {
    if (draw->to_world) {
        *rig = is_scaled(draw) ? gtl_rig_for_scaled_object(rig, &draw->to_world->matrix)
                               : gtl_light_rig_for_object(rig, &draw->to_world->matrix);
    }
    if (draw->rigid) {
        *rig = gtl_light_rig_for_object(rig, &draw->rigid->matrix);
    }
}

// It must be turned as the lights are, or an uneven scale would move the highlight.
RARE gtl_vec3 to_eye_when_scaled(const mesh_draw *draw) {
    const int16_t *forward = draw->view->world.to_view.matrix.m[2];
    gtl_light_rig rig = draw->view->rig;
    rig.lights[0].to_light = gtl_normalize(-forward[0], -forward[1], -forward[2]);
    turn_rig(draw, &rig);
    return rig.lights[0].to_light;
}

static void describe_shine(gtl_gte *gte, const mesh_draw *draw, const gtl_shine *shine,
                           uint32_t key, gtl_surface_def *def) {
    const bool other = draw->view->other_specular;
    def->specular =
        (shine->specular == GTL_SPECULAR_PHONG) != other ? GTL_SPECULAR_PHONG : GTL_SPECULAR_BLINN;
    def->table = other ? &shine->other_table : &shine->table;
    def->specular_color = shine->color;
    def->local_viewer = draw->view->local_viewer && key & KEY_PLACED;
    if (def->local_viewer) {
        def->eye = gtl_point_in_mesh(draw, draw->view->eye);
    } else if (is_scaled(draw)) {
        def->to_eye = to_eye_when_scaled(draw);
    } else {
        // RT's last row is the camera's axis in the mesh's space.
        matrix_words to_view = read_matrix_words(gte, GTL_RT);
        def->to_eye = gtl_normalize(-(int16_t)to_view.m20_m21, -((int32_t)to_view.m20_m21 >> 16),
                                    -(int16_t)to_view.m22);
    }
}

static inline uint32_t left_out_flags(uint32_t key) {
    return key & KEY_BAKED ? GTL_SOURCE_BAKED : 0;
}

static const gtl_surface_def MATTE;

RARE void prepare_surface(gtl_gte *gte, mesh_draw *draw, const gtl_shine *shine, uint32_t key) {
    gtl_surface_def def = MATTE;
    gtl_light_rig rig = key & KEY_BAKED ? draw->view->rig_over_baked : draw->view->rig;
    gtl_light_source own[GTL_SURFACE_MAX_SOURCES];
    def.rig = &rig;
    def.sources = own;
    draw->later_sources = 0;
    if (draw->near_sources) {
        uint32_t left_out = left_out_flags(key);
        if (key & KEY_PLACED) {
            def.source_count = gtl_take_vertex_sources(draw, left_out, &draw->later_sources, own);
            left_out |= GTL_SOURCE_PER_VERTEX;
        }
        gtl_fold_sources(gte, draw, left_out, &rig);
    }
    bool dark = rig_is_dark(&rig);
    if (!dark) {
        turn_rig(draw, &rig);
    }
    if (shine) {
        describe_shine(gte, draw, shine, key, &def);
    }
    gtl_surface_init(gte, &draw->surface, &def);
    draw->surface_key = key;
    draw->surface_suits_this_mesh = true;
    draw->surface_suits_any_mesh = dark && !draw->near_sources;
    draw->surface_is_black = rig_is_black(&rig);
    draw->surface_sources = (uint32_t)def.source_count;
    REPORT_WORK(draw->run.list, .surfaces = !dark || draw->near_sources);
}

#define BITS_IN_FOUR(mask) ((uint32_t)(0x4332322132212110u >> 4 * (mask)) & 7)

static inline uint32_t sources_in_range(const mesh_draw *draw, const gtl_surface *surface,
                                        const gtl_cluster *cluster) {
    gtl_sphere bounds = cluster->bounds;
    uint32_t sources = gtl_surface_sources_in_range(
        surface, (gtl_point){bounds.x, bounds.y, bounds.z}, bounds.radius);
    REPORT_WORK(draw->run.list, .lamp_shades = cluster->shade_count * BITS_IN_FOUR(sources));
    (void)draw;
    return sources;
}

// Sources past those that a surface holds are prepared anew for each cluster.
RARE void add_later_sources(gtl_gte *gte, const mesh_draw *draw, const gtl_cluster *cluster,
                            const gtl_shine *shine, const gtl_surface_batch *batch) {
    gtl_surface_def def = MATTE;
    gtl_light_source own[GTL_SURFACE_MAX_SOURCES];
    def.sources = own;
    if (shine) {
        describe_shine(gte, draw, shine, draw->surface_key, &def);
    }
    for (uint32_t next = draw->later_sources; next;) {
        def.source_count =
            gtl_take_vertex_sources(draw, left_out_flags(draw->surface_key), &next, own);
        gtl_surface surface;
        gtl_surface_init(gte, &surface, &def);
        REPORT_WORK(draw->run.list, .surfaces = 1);
        add_light_passes(gte, &surface, batch, sources_in_range(draw, &surface, cluster));
    }
}

RARE void light_unusual(gtl_gte *gte, const mesh_draw *draw, const gtl_cluster *cluster,
                        const gtl_shine *shine, gtl_surface_batch batch, bool backs) {
    gtl_vec3 turned[GTL_CLUSTER_MAX_SHADES];
    gtl_color tints[GTL_CLUSTER_MAX_SHADES];
    for (size_t i = 0; backs && i < batch.count; i++) {
        const gtl_vec3 *normal = &batch.normals[i];
        turned[i] = (gtl_vec3){saturate_i16(-normal->x), saturate_i16(-normal->y),
                               saturate_i16(-normal->z), normal->pad};
    }
    batch.normals = backs ? turned : batch.normals;
    if (batch.tints) {
        copy_words(tints, batch.tints, cluster->shade_count);
        batch.tints = tints;
    }
    gtl_surface_light_batch(gte, &draw->surface, &batch);
    if (draw->later_sources) {
        add_later_sources(gte, draw, cluster, shine, &batch);
    }
}

// Whether, sources aside, its colours are one tint times its baked light.
static inline bool is_baked_alone(const gtl_cluster *cluster, bool black_rig) {
    return black_rig &&
           (cluster->flags & (GTL_CLUSTER_BAKED | GTL_CLUSTER_TINTED)) == GTL_CLUSTER_BAKED;
}

RARE bool light_in_full(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                        const gtl_shine *shine, uint32_t sources, bool backs) {
    const gtl_geometry *geometry = draw->geometry;
    const unsigned flags = cluster->flags;
    const bool textured = draw->run.style & STYLE_TEXTURED;
    gtl_surface_batch batch;
    batch.count = cluster->shade_count;
    batch.normals = &geometry->normals[cluster->first_normal];
    batch.positions = &geometry->positions[cluster->first_position];
    batch.baked = flags & GTL_CLUSTER_BAKED ? &geometry->baked[cluster->first_baked] : NULL;
    batch.highlights = shine && textured ? draw->run.cache->colors : NULL;
    batch.colors = batch.highlights ? draw->waiting_colors : draw->run.cache->colors;
    batch.tint = gtl_color_from_word(draw->tint);
    batch.tints = NULL;
    batch.anchored = flags & GTL_CLUSTER_ANCHORED;
    batch.skipped_sources = ~sources;
    if (flags & GTL_CLUSTER_TINTED) {
        copy_tints(batch.colors, &geometry->tints[cluster->first_tint], cluster->shade_count,
                   textured);
        batch.tints = batch.colors;
    }
    REPORT_WORK(draw->run.list, .shiny_shades = shine ? cluster->shade_count : 0,
                .local_shades = shine && draw->surface_key & KEY_PLACED && draw->view->local_viewer
                                    ? cluster->shade_count
                                    : 0);
    matrix_words directions = read_matrix_words(gte, GTL_LLM);
    if (backs || draw->later_sources) {
        light_unusual(gte, draw, cluster, shine, batch, backs);
    } else if (!shine && is_baked_alone(cluster, draw->surface_is_black)) {
        tint_baked(draw->run.cache, &geometry->baked[cluster->first_baked], cluster->shade_count,
                   draw->tint);
        add_light_passes(gte, &draw->surface, &batch, sources);
    } else {
        gtl_surface_light_batch(gte, &draw->surface, &batch);
    }
    load_matrix_words(gte, GTL_LLM, directions);
    load_light_colors(gte, draw->view->light_colors);
    return batch.highlights;
}

bool gtl_light_as_surface(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool backs) {
    const unsigned flags = cluster->flags;
    if (draw->near_sources || !is_baked_alone(cluster, draw->view->black_over_baked)) {
        const gtl_material *material = &draw->materials[cluster->material];
        const gtl_shine *shine = shine_of(draw->geometry, material);
        if (shine && flags & GTL_CLUSTER_BAKED && !draw->near_sources &&
            rig_is_dark(&draw->view->rig_over_baked)) {
            shine = NULL;
        }
        const bool placed =
            flags & (GTL_CLUSTER_ANCHORED | GTL_CLUSTER_SHADE_PER_POSITION) && draw->frame->rigid;
        uint32_t key = KEY_VALID | (flags & GTL_CLUSTER_BAKED ? KEY_BAKED : 0) |
                       (placed ? KEY_PLACED : 0) |
                       (shine ? (uint32_t)material->shine << KEY_SHINE_SHIFT : 0);
        if (key != draw->surface_key ||
            !(draw->surface_suits_this_mesh || draw->surface_suits_any_mesh)) {
            prepare_surface(gte, draw, shine, key);
        }
        uint32_t sources =
            draw->surface_sources ? sources_in_range(draw, &draw->surface, cluster) : 0;
        if (sources || draw->later_sources || !is_baked_alone(cluster, draw->surface_is_black)) {
            return light_in_full(gte, draw, cluster, shine, sources, backs);
        }
    }
    tint_baked(draw->run.cache, &draw->geometry->baked[cluster->first_baked], cluster->shade_count,
               draw->tint);
    return false;
}
