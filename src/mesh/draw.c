#include <gtelight/math.h>
#include <gtelight/mesh.h>

#include "mesh/faces.h"
#include "mesh/vertex_passes.h"
#include "view/depth.h"
#include "view/object.h"

// What the clusters of one draw share.
typedef struct mesh_draw {
    face_run run;
    const gtl_view *view;
    const gtl_geometry *geometry;
    const gtl_material *materials;
    object_frame frame;
    bool all_safe;   // no cluster needs its bounds tested
    bool eye_inside; // of the mesh's bounds, or nearly
} mesh_draw;

static const gtl_material *materials_of(const gtl_mesh *mesh, const gtl_draw_options *options) {
    return options && options->materials ? options->materials : mesh->geometry->materials;
}

// The STYLE_ bits of a cluster's flat faces, out of the fog.
static inline unsigned flat_style(const gtl_cluster *cluster, const gtl_material *material,
                                  bool fog_on) {
    if (material->flags & GTL_MATERIAL_TEXTURED && cluster->flags & GTL_CLUSTER_HAS_UVS) {
        return material->window ? STYLE_TEXTURED | STYLE_WINDOWED : STYLE_TEXTURED;
    }
    // The GPU dithers all but flat untextured polygons, which would show as patches before fog.
    return fog_on ? STYLE_GOURAUD : 0;
}

static inline uint32_t tint_of(const gtl_material *material, unsigned style) {
    uint32_t tint = gtl_color_word(material->color);
    return style & STYLE_TEXTURED ? tint_for_texture(tint) : tint;
}

static void shade_cluster(gtl_gte *gte, const mesh_draw *draw, const gtl_cluster *cluster,
                          const gtl_material *material, unsigned style) {
    vertex_cache *cache = draw->run.cache;
    const gtl_vec3 *normals = &draw->geometry->normals[cluster->first_normal];
    uint32_t count = cluster->shade_count;
    bool unlit = material->flags & GTL_MATERIAL_UNLIT;
    if (cluster->flags & GTL_CLUSTER_TINTED) {
        const gtl_color *tints = &draw->geometry->tints[cluster->first_tint];
        if (unlit) {
            copy_tints(cache, tints, count, style & STYLE_TEXTURED);
        } else {
            light_tinted_shades(gte, cache, normals, count, tints, style & STYLE_TEXTURED);
        }
    } else if (unlit) {
        fill_colors(cache, tint_of(material, style), count);
    } else {
        light_shades(gte, cache, normals, count, tint_of(material, style));
    }
}

static void draw_marked_faces(gtl_gte *gte, face_run *run, const gtl_face *faces, uint32_t count,
                              unsigned style, bool backs) {
    const gtl_face *put_off[UINT8_MAX];
    run->put_off = put_off;
    draw_plain_faces(gte, run, faces, count, style);
    gtl_draw_stats counted_before; // by the pass over the fronts
    counted_before.out_of_view = counted_before.too_near = counted_before.too_large = 0;
    gtl_draw_stats *dropped = backs ? &counted_before : &run->list->stats;
    dropped->out_of_view += run->out_of_view;
    for (const gtl_face **face = put_off; face != run->put_off; face++) {
        gtl_faces_draw_hard(gte, run, faces, *face, style, dropped);
    }
    run->put_off = NULL;
}

// A scaled object's nudges scale with it.
static const int16_t *scale_nudges(const int16_t *nudges, uint32_t count, uint32_t stretch,
                                   int16_t *scaled) {
    for (uint32_t i = 0; i < count; i++) {
        scaled[i] = saturate_i16(nudges[i] * (int32_t)(stretch >> 4) >> 8);
    }
    return scaled;
}

static inline void draw_side(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                             unsigned style, bool marked, bool backs) {
    const gtl_geometry *geometry = draw->geometry;
    face_run *run = &draw->run;
    int16_t scaled[UINT8_MAX];
    run->winding = draw->frame.mirrored != backs ? WINDING_ANTICLOCKWISE : WINDING_CLOCKWISE;
    unsigned run_style = style | STYLE_GOURAUD |
                         (cluster->flags & GTL_CLUSTER_SHADE_PER_POSITION ? STYLE_PER_POSITION : 0);
    uint32_t first = 0, count = cluster->smooth_face_count;
    for (int flat = 0; flat < 2; flat++) {
        if (count) {
            const gtl_face *faces = &geometry->faces[cluster->first_face + first];
            if (style & STYLE_TEXTURED) {
                run->uvs = &geometry->uvs[cluster->first_uvs + first];
            }
            run->nudges = NULL;
            if (cluster->nudge_reach) {
                run->nudges = &geometry->nudges[cluster->first_nudge + first];
                if (!draw->frame.rigid) {
                    run->nudges = scale_nudges(run->nudges, count, draw->frame.stretch, scaled);
                }
            }
            if (marked) {
                draw_marked_faces(gte, run, faces, count, run_style, backs);
            } else {
                draw_plain_faces(gte, run, faces, count, run_style);
            }
        }
        first = count;
        count = cluster->flat_face_count;
        run_style = style;
    }
}

static inline void set_texture(polygon_texture *texture, const gtl_material *material) {
    uint32_t offset = material->uv_offset.u | (uint32_t)material->uv_offset.v << 8;
    texture->palette = (uint32_t)material->palette << 16 | offset;
    // An opaque polygon ignores its page's blend mode, but leaves it set for the fog pass.
    texture->page = ((material->page & ~GTL_PAGE_BLEND_BITS) | GTL_PAGE_BLEND_ADD) << 16 | offset;
    texture->window = material->window;
}

static inline void draw_cluster(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster) {
    const gtl_view *view = draw->view;
    const gtl_material *material = &draw->materials[cluster->material];
    unsigned style = flat_style(cluster, material, view->fog_scale);
    bool marked = false, wide = false;
    if (!draw->all_safe) {
        view_sphere sphere = object_sphere(gte, &draw->frame, &cluster->bounds);
        if (sphere_is_out_of_view(view, &sphere)) {
            view->list->stats.out_of_view += cluster->triangle_count;
            return;
        }
        marked = !sphere_is_safe(view, &sphere);
        wide = sphere_is_wide(&sphere);
        style |= sphere_is_in_fog(view, &sphere) ? STYLE_FOGGED | STYLE_GOURAUD : 0;
    }
    if (style & STYLE_TEXTURED) {
        set_texture(&draw->run.texture, material);
    }

    vertex_cache *cache = draw->run.cache;
    const gtl_vec3 *positions = &draw->geometry->positions[cluster->first_position];
    bool shaded = (cluster->flags & (GTL_CLUSTER_SHADE_PER_POSITION | GTL_CLUSTER_TINTED)) ==
                      GTL_CLUSTER_SHADE_PER_POSITION &&
                  !(material->flags & GTL_MATERIAL_UNLIT);
    if (shaded) {
        project_and_light(gte, cache, positions, &draw->geometry->normals[cluster->first_normal],
                          cluster->position_count, tint_of(material, style));
    } else {
        project_positions(gte, cache, positions, cluster->position_count);
    }
    if (marked) {
        gtl_cache_mark_outside(cache, view, cluster->position_count, wide);
    }
    if (style & STYLE_FOGGED) {
        gtl_cache_weigh_fog(cache, view, cluster->position_count);
    }
    for (bool backs = false;; backs = true, shaded = false) {
        if (!shaded) {
            shade_cluster(gte, draw, cluster, material, style);
        }
        draw_side(gte, draw, cluster, style, marked, backs);
        if (!(material->flags & GTL_MATERIAL_TWO_SIDED) ||
            (cluster->flags & GTL_CLUSTER_SOLID && !draw->eye_inside)) {
            return;
        }
        gtl_object_turn_lights_over(gte);
        if (backs) {
            return;
        }
    }
}

static inline uint32_t counted_triangles(const gtl_draw_stats *stats) {
    return stats->drawn + stats->out_of_view + stats->too_near + stats->too_large + stats->no_room;
}

static inline void begin_run(face_run *run, const gtl_view *view, vertex_cache *cache,
                             int32_t bias) {
    run->cache = cache;
    run->list = view->list;
    run->slots = &view->list->table[view->first_slot];
    run->slot_count = view->slot_count;
    run->slot_at_eye = view->slot_at_eye + bias;
    run->slot_scale[0] = view->slot_scale[0];
    run->slot_scale[1] = view->slot_scale[1];
    run->put_off = NULL;
}

gtl_status gtl_mesh_draw(gtl_gte *gte, const gtl_view *view, const gtl_mesh *mesh,
                         const gtl_draw_options *options) {
    static const gtl_transform identity = GTL_TRANSFORM_IDENTITY;
    const gtl_transform *to_world = options && options->transform ? options->transform : &identity;
    gtl_draw_stats *stats = &view->list->stats;

    mesh_draw draw;
    gtl_object_load_placement(gte, view, to_world, &mesh->origin, &draw.frame);
    view_sphere sphere = object_sphere(gte, &draw.frame, &mesh->bounds);
    if (sphere_is_out_of_view(view, &sphere)) {
        stats->out_of_view += mesh->triangle_count;
        return GTL_OK;
    }
    draw.all_safe = sphere_is_centred(view, &sphere) && sphere_is_safe(view, &sphere) &&
                    !sphere_is_in_fog(view, &sphere);
    draw.eye_inside = sphere.depth - sphere.radius < view->nearest_depth;
    gtl_object_load_lights(gte, view, to_world, &draw.frame);
    gtl_projection_load(gte, view->centre, view->camera.focal_length);
    if (view->fog_scale) {
        gtl_gte_write(gte, GTL_RFC, (uint32_t)view->fog.color.r << 4);
        gtl_gte_write(gte, GTL_GFC, (uint32_t)view->fog.color.g << 4);
        gtl_gte_write(gte, GTL_BFC, (uint32_t)view->fog.color.b << 4);
    }

    vertex_cache cache;
    begin_run(&draw.run, view, view->scratch ? view->scratch : &cache, options ? options->bias : 0);
    draw.view = view;
    draw.geometry = mesh->geometry;
    draw.materials = materials_of(mesh, options);

    uint32_t counted = counted_triangles(stats), no_room = stats->no_room;
    for (const gtl_cluster *cluster = mesh->clusters, *end = cluster + mesh->cluster_count;
         cluster != end; cluster++) {
        draw_cluster(gte, &draw, cluster);
    }
    stats->back_facing += mesh->triangle_count - (counted_triangles(stats) - counted);
    return stats->no_room == no_room ? GTL_OK : GTL_BUFFER_FULL;
}

size_t gtl_mesh_max_words(const gtl_view_def *def, const gtl_mesh *mesh,
                          const gtl_draw_options *options) {
    const gtl_material *materials = materials_of(mesh, options);
    size_t words = 0;
    for (uint32_t i = 0; i < mesh->cluster_count; i++) {
        const gtl_cluster *cluster = &mesh->clusters[i];
        const gtl_material *material = &materials[cluster->material];
        for (int flat = 0; flat < 2; flat++) {
            unsigned style = flat_style(cluster, material, false) | (flat ? 0 : STYLE_GOURAUD) |
                             (def->fog.far_depth ? STYLE_FOGGED | STYLE_GOURAUD : 0);
            // A folded two-sided face can show one front and one back.
            uint32_t per_face = material->flags & GTL_MATERIAL_TWO_SIDED
                                    ? 2 * polygon_words(style, 3)
                                    : polygon_words(style, 4);
            words += per_face * (flat ? cluster->flat_face_count : cluster->smooth_face_count);
        }
    }
    return words;
}
