#include <gtelight/math.h>
#include <gtelight/mesh.h>

#include "mesh/faces.h"
#include "view/depth.h"
#include "view/object.h"

// What the clusters of one draw share.
typedef struct mesh_draw {
    const gtl_view *view;
    const gtl_geometry *geometry;
    const gtl_material *materials;
    vertex_cache *cache;
    object_frame frame;
    int32_t bias;
    bool eye_inside; // of the mesh's bounds, or nearly
} mesh_draw;

static const gtl_material *materials_of(const gtl_mesh *mesh, const gtl_draw_options *options) {
    return options && options->materials ? options->materials : mesh->geometry->materials;
}

static bool is_textured(const gtl_cluster *cluster, const gtl_material *material) {
    return material->flags & GTL_MATERIAL_TEXTURED && cluster->flags & GTL_CLUSTER_HAS_UVS;
}

static void shade_cluster(gtl_gte *gte, const mesh_draw *draw, const gtl_cluster *cluster,
                          const gtl_material *material) {
    const gtl_geometry *geometry = draw->geometry;
    shade_stream shades;
    shades.tints =
        cluster->flags & GTL_CLUSTER_TINTED ? &geometry->tints[cluster->first_tint] : NULL;
    shades.tint = material->color;
    shades.count = cluster->shade_count;
    shades.textured = is_textured(cluster, material);
    if (material->flags & GTL_MATERIAL_UNLIT) {
        gtl_cache_copy_tints(draw->cache, &shades);
    } else {
        shades.normals = &geometry->normals[cluster->first_normal];
        gtl_cache_light(gte, draw->cache, &shades);
    }
}

static void draw_side(gtl_gte *gte, const mesh_draw *draw, const gtl_cluster *cluster,
                      const int16_t *nudges, bool in_fog, bool backs) {
    const gtl_material *material = &draw->materials[cluster->material];
    bool textured = is_textured(cluster, material);
    bool fog_on = draw->view->fog_scale;
    shade_cluster(gte, draw, cluster, material);

    face_run run;
    run.view = draw->view;
    run.cache = draw->cache;
    run.uv_offset = (uint16_t)(material->uv_offset.u | material->uv_offset.v << 8);
    run.bias = draw->bias;
    run.anticlockwise = draw->frame.mirrored != backs;
    run.second_pass = backs;
    for (int flat = 0; flat < 2; flat++) {
        uint32_t first = flat ? cluster->smooth_face_count : 0;
        run.count = flat ? cluster->flat_face_count : cluster->smooth_face_count;
        if (run.count) {
            run.faces = &draw->geometry->faces[cluster->first_face + first];
            run.uvs = textured ? &draw->geometry->uvs[cluster->first_uvs + first] : NULL;
            run.nudges = nudges ? &nudges[first] : NULL;
            run.smooth = !flat;
            run.style = gtl_polygon_style(material, textured, run.smooth, fog_on, in_fog);
            gtl_faces_draw(gte, &run);
        }
    }
}

// A scaled object's nudges go into `scaled`.
static const int16_t *nudges_of(const mesh_draw *draw, const gtl_cluster *cluster,
                                int16_t *scaled) {
    if (!cluster->nudge_reach) {
        return NULL;
    }
    const int16_t *nudges = &draw->geometry->nudges[cluster->first_nudge];
    if (draw->frame.rigid) {
        return nudges;
    }
    for (int i = 0; i < cluster->smooth_face_count + cluster->flat_face_count; i++) {
        scaled[i] = saturate_i16(nudges[i] * (int32_t)(draw->frame.stretch >> 4) >> 8);
    }
    return scaled;
}

static void draw_cluster(gtl_gte *gte, const mesh_draw *draw, const gtl_cluster *cluster) {
    const gtl_view *view = draw->view;
    view_sphere sphere = object_sphere(gte, &draw->frame, &cluster->bounds);
    if (sphere_is_out_of_view(view, &sphere)) {
        view->list->stats.out_of_view += cluster->triangle_count;
        return;
    }
    gtl_cache_project(gte, draw->cache, &draw->geometry->positions[cluster->first_position],
                      cluster->position_count);
    if (!sphere_is_safe(view, &sphere)) {
        gtl_cache_mark_outside(draw->cache, view, cluster->position_count, sphere_is_wide(&sphere));
    }
    bool in_fog =
        view->fog_scale && (uint32_t)(sphere.depth + sphere.radius) > view->fog.near_depth;
    if (in_fog) {
        gtl_cache_weigh_fog(draw->cache, view, cluster->position_count);
    }
    int16_t scaled[2 * UINT8_MAX];
    const int16_t *nudges = nudges_of(draw, cluster, scaled);
    draw_side(gte, draw, cluster, nudges, in_fog, false);
    if (draw->materials[cluster->material].flags & GTL_MATERIAL_TWO_SIDED &&
        (draw->eye_inside || !(cluster->flags & GTL_CLUSTER_SOLID))) {
        gtl_object_turn_lights_over(gte);
        draw_side(gte, draw, cluster, nudges, in_fog, true);
        gtl_object_turn_lights_over(gte);
    }
}

static uint32_t counted_triangles(const gtl_draw_stats *stats) {
    return stats->drawn + stats->out_of_view + stats->too_near + stats->too_large + stats->no_room;
}

gtl_status gtl_mesh_draw(gtl_gte *gte, const gtl_view *view, const gtl_mesh *mesh,
                         const gtl_draw_options *options) {
    static const gtl_transform identity = GTL_TRANSFORM_IDENTITY;
    const gtl_transform *to_world = options && options->transform ? options->transform : &identity;
    gtl_draw_stats *stats = &view->list->stats;

    mesh_draw draw;
    draw.frame = gtl_object_load_placement(gte, view, to_world, &mesh->origin);
    view_sphere sphere = object_sphere(gte, &draw.frame, &mesh->bounds);
    if (sphere_is_out_of_view(view, &sphere)) {
        stats->out_of_view += mesh->triangle_count;
        return GTL_OK;
    }
    gtl_object_load_lights(gte, view, &to_world->matrix, &draw.frame);
    gtl_projection_load(gte, view->centre, view->camera.focal_length);
    gtl_gte_write(gte, GTL_RFC, (uint32_t)view->fog.color.r << 4);
    gtl_gte_write(gte, GTL_GFC, (uint32_t)view->fog.color.g << 4);
    gtl_gte_write(gte, GTL_BFC, (uint32_t)view->fog.color.b << 4);

    vertex_cache cache;
    draw.view = view;
    draw.geometry = mesh->geometry;
    draw.materials = materials_of(mesh, options);
    draw.cache = view->scratch ? view->scratch : &cache;
    draw.bias = options ? options->bias : 0;
    draw.eye_inside = sphere.depth - sphere.radius < view->nearest_depth;

    uint32_t counted = counted_triangles(stats), no_room = stats->no_room;
    for (uint32_t i = 0; i < mesh->cluster_count; i++) {
        draw_cluster(gte, &draw, &mesh->clusters[i]);
    }
    stats->back_facing += mesh->triangle_count - (counted_triangles(stats) - counted);
    return stats->no_room == no_room ? GTL_OK : GTL_BUFFER_FULL;
}

size_t gtl_mesh_max_words(const gtl_view_def *def, const gtl_mesh *mesh,
                          const gtl_draw_options *options) {
    const gtl_material *materials = materials_of(mesh, options);
    bool fog_on = def->fog.far_depth;
    size_t words = 0;
    for (uint32_t i = 0; i < mesh->cluster_count; i++) {
        const gtl_cluster *cluster = &mesh->clusters[i];
        const gtl_material *material = &materials[cluster->material];
        for (int flat = 0; flat < 2; flat++) {
            polygon_style style =
                gtl_polygon_style(material, is_textured(cluster, material), !flat, fog_on, fog_on);
            // A folded two-sided face can show one front and one back.
            uint32_t per_face = material->flags & GTL_MATERIAL_TWO_SIDED
                                    ? 2 * gtl_polygon_words(&style, 3)
                                    : gtl_polygon_words(&style, 4);
            words += per_face * (flat ? cluster->flat_face_count : cluster->smooth_face_count);
        }
    }
    return words;
}
