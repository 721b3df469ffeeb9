#include "mesh/lamps.h"

#include <gtelight/math.h>

#include "freestanding.h"
#include "light/rig_registers.h"
#include "mesh/style.h"
#include "mesh/vertex_passes.h"

#define RARE __attribute__((noinline)) static

// What a prepared surface depends on, besides the mesh.
enum { KEY_VALID = 1, KEY_BAKED = 2, KEY_PLACED = 4, KEY_SHINE_SHIFT = 3 };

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
    for (uint32_t i = 0; !near && i < view->source_count; i++) {
        near = gtl_light_source_reaches(&view->sources[i], centre, draw->world_radius);
    }
    if (near != draw->near_sources) {
        draw->near_sources = near;
        draw->kind = NO_KIND;
    }
    draw->surface_key = near ? 0 : draw->surface_key;
}

// For a rigid transform, or none.
static gtl_point undo(const gtl_transform *transform, gtl_point point) {
    if (!transform) {
        return point;
    }
    gtl_transform back;
    back.matrix = gtl_mat3_transpose(&transform->matrix);
    back.translation = (gtl_point){0, 0, 0};
    const gtl_point *moved = &transform->translation;
    return gtl_transform_apply(&back, (gtl_point){subtract_i32(point.x, moved->x),
                                                  subtract_i32(point.y, moved->y),
                                                  subtract_i32(point.z, moved->z)});
}

static gtl_vec3 undo_turn(const gtl_transform *transform, gtl_vec3 direction) {
    if (!transform) {
        return direction;
    }
    gtl_mat3 back = gtl_mat3_transpose(&transform->matrix);
    return gtl_mat3_apply(&back, direction);
}

static gtl_point into_mesh(const mesh_draw *draw, gtl_point in_world) {
    enum { REACH = 1 << 29 };
    gtl_point at = undo(draw->rigid, undo(draw->to_world, in_world));
    const gtl_vec3 *origin = &draw->mesh->origin;
    return (gtl_point){clamp_i32(subtract_i32(at.x, origin->x * 4096), -REACH, REACH),
                       clamp_i32(subtract_i32(at.y, origin->y * 4096), -REACH, REACH),
                       clamp_i32(subtract_i32(at.z, origin->z * 4096), -REACH, REACH)};
}

// Puts the sources that are for each vertex in `own`, and folds the rest into `rig`.
RARE size_t share_out_sources(gtl_gte *gte, const mesh_draw *draw, uint32_t key, gtl_light_rig *rig,
                              gtl_light_source *own) {
    const gtl_view *view = draw->view;
    const uint32_t left_out_flags = key & KEY_BAKED ? GTL_SOURCE_BAKED : 0;
    const gtl_light_source *chosen[GTL_SURFACE_MAX_SOURCES];
    size_t count = 0;
    for (uint32_t i = 0;
         key & KEY_PLACED && i < view->source_count && count < GTL_SURFACE_MAX_SOURCES; i++) {
        const gtl_light_source *source = &view->sources[i];
        if ((source->flags & (GTL_SOURCE_PER_VERTEX | left_out_flags)) == GTL_SOURCE_PER_VERTEX &&
            gtl_light_source_reaches(source, draw->world_centre, draw->world_radius)) {
            chosen[count] = source;
            own[count] = *source;
            own[count].position = into_mesh(draw, source->position);
            if (source->type != GTL_LAMP_POINT) {
                own[count].to_light =
                    undo_turn(draw->rigid, undo_turn(draw->to_world, source->to_light));
            }
            count++;
        }
    }
    const gtl_gather_def def = {rig,
                                view->sources,
                                view->source_count,
                                draw->world_centre,
                                draw->world_radius,
                                left_out_flags,
                                chosen,
                                count};
    gtl_light_rig_gather(gte, rig, &def);
    return count;
}

static bool is_dark(const gtl_light_rig *rig) {
    int any = 0;
    for (int i = 0; i < 3; i++) {
        const int16_t *color = rig->lights[i].color;
        any |= color[0] | color[1] | color[2];
    }
    return !any;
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
        def->eye = into_mesh(draw, draw->view->eye);
    } else {
        // RT's last row is the camera's axis in the mesh's space.
        matrix_words to_view = read_matrix_words(gte, GTL_RT);
        def->to_eye = gtl_normalize(-(int16_t)to_view.m20_m21, -((int32_t)to_view.m20_m21 >> 16),
                                    -(int16_t)to_view.m22);
    }
}

RARE void prepare_surface(gtl_gte *gte, mesh_draw *draw, const gtl_shine *shine, uint32_t key) {
    static const gtl_surface_def matte;
    gtl_surface_def def = matte;
    gtl_light_rig rig = key & KEY_BAKED ? draw->view->rig_over_baked : draw->view->rig;
    gtl_light_source own[GTL_SURFACE_MAX_SOURCES];
    def.rig = &rig;
    def.sources = own;
    def.source_count = draw->near_sources ? share_out_sources(gte, draw, key, &rig, own) : 0;
    bool dark = is_dark(&rig);
    if (!dark && draw->to_world) {
        rig = gtl_light_rig_for_object(&rig, &draw->to_world->matrix);
    }
    if (!dark && draw->rigid) {
        rig = gtl_light_rig_for_object(&rig, &draw->rigid->matrix);
    }
    if (shine) {
        describe_shine(gte, draw, shine, key, &def);
    }
    gtl_surface_init(gte, &draw->surface, &def);
    draw->surface_key = key;
    draw->surface_suits_this_mesh = true;
    draw->surface_suits_any_mesh = dark && !draw->near_sources;
    draw->surface_sources = (uint32_t)def.source_count;
    REPORT_WORK(draw->run.list, .surfaces = !dark || draw->near_sources,
                .gatherings = draw->near_sources);
}

RARE void light_backs(gtl_gte *gte, const gtl_surface *surface, gtl_surface_batch *batch) {
    gtl_vec3 turned[GTL_CLUSTER_MAX_SHADES];
    const gtl_vec3 *normals = batch->normals;
    for (size_t i = 0; i < batch->count; i++) {
        turned[i] = (gtl_vec3){saturate_i16(-normals[i].x), saturate_i16(-normals[i].y),
                               saturate_i16(-normals[i].z), normals[i].pad};
    }
    batch->normals = turned;
    gtl_surface_light_batch(gte, surface, batch);
    batch->normals = normals;
}

#define BITS_IN_FOUR(mask) ((uint32_t)(0x4332322132212110u >> 4 * (mask)) & 7)

bool gtl_light_as_surface(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool backs) {
    const gtl_geometry *geometry = draw->geometry;
    const gtl_material *material = &draw->materials[cluster->material];
    const gtl_shine *shine = shine_of(geometry, material);
    const unsigned flags = cluster->flags;
    if (shine && flags & GTL_CLUSTER_BAKED && !draw->near_sources &&
        is_dark(&draw->view->rig_over_baked)) {
        shine = NULL;
    }
    const bool textured = draw->run.style & STYLE_TEXTURED;
    const bool placed =
        flags & (GTL_CLUSTER_ANCHORED | GTL_CLUSTER_SHADE_PER_POSITION) && draw->frame->rigid;
    uint32_t key = KEY_VALID | (flags & GTL_CLUSTER_BAKED ? KEY_BAKED : 0) |
                   (placed ? KEY_PLACED : 0) |
                   (shine ? (uint32_t)material->shine << KEY_SHINE_SHIFT : 0);
    if (key != draw->surface_key ||
        !(draw->surface_suits_this_mesh || draw->surface_suits_any_mesh)) {
        prepare_surface(gte, draw, shine, key);
    }

    gtl_surface_batch batch;
    batch.count = cluster->shade_count;
    batch.normals = &geometry->normals[cluster->first_normal];
    batch.positions = &geometry->positions[cluster->first_position];
    batch.baked = flags & GTL_CLUSTER_BAKED ? &geometry->baked[cluster->first_baked] : NULL;
    batch.colors = draw->run.cache->colors;
    batch.highlights = shine && textured ? draw->highlights : NULL;
    batch.tint = gtl_color_from_word(draw->tint);
    batch.tints = NULL;
    batch.anchored = flags & GTL_CLUSTER_ANCHORED;
    batch.skipped_sources = 0;
    if (flags & GTL_CLUSTER_TINTED) {
        copy_tints(draw->run.cache, &geometry->tints[cluster->first_tint], cluster->shade_count,
                   textured);
        batch.tints = batch.colors;
    }
    if (draw->surface_sources) {
        gtl_sphere bounds = cluster->bounds;
        batch.skipped_sources = ~gtl_surface_sources_in_range(
            &draw->surface, (gtl_point){bounds.x, bounds.y, bounds.z}, bounds.radius);
    }
    REPORT_WORK(
        draw->run.list, .shiny_shades = shine ? cluster->shade_count : 0,
        .local_shades = shine && placed && draw->view->local_viewer ? cluster->shade_count : 0,
        .lamp_shades = cluster->shade_count *
                       BITS_IN_FOUR(~batch.skipped_sources & ((1u << draw->surface_sources) - 1)));
    matrix_words directions = read_matrix_words(gte, GTL_LLM);
    if (backs) {
        light_backs(gte, &draw->surface, &batch);
    } else {
        gtl_surface_light_batch(gte, &draw->surface, &batch);
    }
    load_matrix_words(gte, GTL_LLM, directions);
    load_light_colors(gte, draw->view->light_colors);
    return batch.highlights;
}
