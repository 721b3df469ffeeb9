#include "draw/draw.h"

#include <gtelight/math.h>

#include "draw/frustum.h"
#include "face/overlay.h"
#include "face/style.h"
#include "light/rig_registers.h"
#include "shade/near_sources.h"
#include "shade/shading.h"
#include "vertex/passes.h"

// What a kind of cluster needs. With none of these, and nothing of note in its place, the console's
// assembly draws it unaided.
enum {
    STEP_RARE_SHADING = 1 << 0, // unlit, tinted, baked, shiny, or near a source
    STEP_RARE_FACES = 1 << 1,   // blended, or to be subdivided
    STEP_FOG = 1 << 2,
    STEP_BACKS = 1 << 3,
    STEP_BACKS_WITHIN = 1 << 4, // backs, if the eye may be inside the mesh
    STEP_PASSES_SHIFT = 5,      // above the bits, the PASSES_ that the assembly would run
};

#define KIND_IN_FOG ((uint32_t)GTL_CLUSTER_NUDGED << 16) // in place of a flag that changes nothing

static inline uint32_t kind_of(const gtl_cluster *cluster, unsigned place) {
    return cluster->material | (cluster->flags & ~(unsigned)GTL_CLUSTER_NUDGED) << 16 |
           (place & SPHERE_IN_FOG ? KIND_IN_FOG : 0);
}

static inline void load_far_color(gtl_gte *gte, gtl_color color) {
    gtl_gte_write(gte, GTL_RFC, (uint32_t)color.r << 4);
    gtl_gte_write(gte, GTL_GFC, (uint32_t)color.g << 4);
    gtl_gte_write(gte, GTL_BFC, (uint32_t)color.b << 4);
}

RARE void take_kind(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, uint32_t kind) {
    const gtl_material *material = &draw->materials[cluster->material];
    unsigned flags = cluster->flags, material_flags = material->flags;
    unsigned style = clear_style(cluster, material), steps = 0;
    uint32_t tint = gtl_color_word(material->color);
    if (style) {
        draw->run.texture = polygon_texture_of(material);
        tint = style & STYLE_TEXTURED ? tint_for_texture(tint) : tint;
    }
    // The GPU dithers all but flat untextured polygons, which would show as patches before fog.
    const gtl_view *view = draw->view;
    if (view->fog_ramp.range && (kind & KIND_IN_FOG || !(style & STYLE_TEXTURED))) {
        style = fogged_style(style, material, &view->fog, &view->limits);
        load_far_color(gte,
                       fades_to_black(style, material) ? (gtl_color){0, 0, 0, 0} : view->fog.color);
        steps |= STEP_FOG;
    }
    if (flags & (GTL_CLUSTER_TINTED | GTL_CLUSTER_BAKED) || material_flags & GTL_MATERIAL_UNLIT ||
        material->shine || draw->near_sources) {
        steps |= STEP_RARE_SHADING;
    }
    if (flags & GTL_CLUSTER_SPLITS || style & STYLE_BLENDED) {
        steps |= STEP_RARE_FACES;
    }
    unsigned passes = PASSES_PROJECT_AND_LIGHT;
    if (flags & GTL_CLUSTER_SHADE_PER_POSITION) {
        style |= STYLE_SHORTCUT;
        passes = PASSES_FUSED;
    } else if (flags & GTL_CLUSTER_FACETED && !(style & STYLE_WINDOWED)) {
        passes = PASSES_PROJECT;
    }
    steps |= passes << STEP_PASSES_SHIFT;
    if (material_flags & GTL_MATERIAL_TWO_SIDED) {
        steps |= flags & GTL_CLUSTER_SOLID ? STEP_BACKS_WITHIN : STEP_BACKS;
    }
    draw->run.style = style;
    draw->run.face_bytes = most_face_words(style) * sizeof(uint32_t);
    draw->kind = kind;
    draw->steps = steps;
    draw->tint = tint;
}

// Past the SPHERE_ bits of a cluster's own place, two of its mesh's.
enum { PLACE_SCALED = 1 << 8, PLACE_EYE_WITHIN = 1 << 9 };

static inline bool shows_backs(unsigned steps, unsigned place) {
    return steps & STEP_BACKS || (steps & STEP_BACKS_WITHIN && place & PLACE_EYE_WITHIN);
}

static inline void turn_winding_over(face_run *run) {
    run->winding ^= WINDING_CLOCKWISE ^ WINDING_ANTICLOCKWISE;
}

// Fills the cache but for its colours, unless `lit` already. Returns its MARKED_ bits.
static inline unsigned place_vertices(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                                      unsigned place, bool lit) {
    face_run *run = &draw->run;
    uint32_t count = cluster->position_count;
    const gtl_vec3 *positions = &run->arrays.positions[cluster->first_position];
    if (lit) {
        project_and_light(gte, run->cache, positions, &run->arrays.normals[cluster->first_normal],
                          count, draw->tint);
    } else {
        project_positions(gte, run->cache, positions, count);
    }
    unsigned marks = 0;
    draw->cut.wide = place & SPHERE_WIDE;
    if (place & SPHERE_UNSAFE) {
        marks = gtl_cache_mark_outside(run->cache, draw->view, count, place & SPHERE_WIDE);
        if (marks & MARKED_ALL_OUT) {
            return marks;
        }
    } else if (draw->steps & STEP_FOG) {
        gtl_cache_weigh_fog(run->cache, draw->view, count);
    }
    if (cluster->flags & GTL_CLUSTER_SPLITS && draw->view->limits.max_levels &&
        gtl_may_subdivide(gte, &draw->cut, cluster)) {
        marks = MARKED_SOME;
    }
    return marks;
}

// A scaled object's nudges scale with it.
RARE void scale_nudges(mesh_draw *draw, const gtl_cluster *cluster, int16_t *scaled) {
    const int16_t *nudges = &draw->geometry->nudges[cluster->first_nudge];
    for (int i = 0; i < cluster->smooth_face_count + cluster->flat_face_count; i++) {
        scaled[i] = saturate_i16(nudges[i] * (int32_t)(draw->frame->stretch >> 4) >> 8);
    }
    draw->run.arrays.nudges = (uintptr_t)scaled - cluster->first_nudge * sizeof *scaled;
}

// Any cluster in any place.
RARE void draw_cluster(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, unsigned place) {
    face_run *run = &draw->run;
    run->arrays.splits = draw->geometry->splits; // here, to spare draws that never subdivide
    int16_t scaled[2 * UINT8_MAX];
    if (place & PLACE_SCALED && cluster->flags & GTL_CLUSTER_NUDGED) {
        scale_nudges(draw, cluster, scaled);
    }
    const bool both_sides = shows_backs(draw->steps, place);
    bool fused =
        draw->steps >> STEP_PASSES_SHIFT == PASSES_FUSED && !(draw->steps & STEP_RARE_SHADING);
    bool cached = false;
    unsigned marks = 0;
    for (int backs = 0; backs <= both_sides; backs++, fused = false) {
        marks = cached ? marks : place_vertices(gte, draw, cluster, place, fused);
        if (marks & MARKED_ALL_OUT) {
            run->list->stats.out_of_view += cluster->triangle_count;
            break;
        }
        const bool shiny = !fused && gtl_shade_cluster(gte, draw, cluster, backs);
        if (shiny) {
            gtl_draw_highlights(gte, draw, cluster, marks);
        }
        cached = true;
        if (marks) {
            gtl_draw_marked_faces(gte, &draw->cut, run, cluster);
            run->list->stats.out_of_view += backs ? 0 : run->out_of_view;
        } else {
            draw_plain_faces(gte, run, cluster);
        }
        if (shiny) {
            gtl_settle_highlights(draw);
        }
        if (both_sides) {
            turn_winding_over(run);
        }
    }
    if (place & PLACE_SCALED) {
        run->arrays.nudges = (uintptr_t)draw->geometry->nudges;
    }
    REPORT_WORK(run->list, .cluster = cluster, .fogged = draw->steps & STEP_FOG,
                .checked = place & SPHERE_UNSAFE, .both_sides = both_sides,
                .out_of_view = marks & MARKED_ALL_OUT);
}

#if GTL_CONSOLE
// For a cluster whose fronts the assembly has just drawn.
RARE void draw_backs(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster) {
    gtl_shade_cluster(gte, draw, cluster, true);
    turn_winding_over(&draw->run);
    draw_plain_faces(gte, &draw->run, cluster);
    turn_winding_over(&draw->run);
}
#endif

// Draws one cluster or more of those up to `end`, which all have this place. Returns the next.
static inline const gtl_cluster *draw_some(gtl_gte *gte, mesh_draw *draw,
                                           const gtl_cluster *cluster, const gtl_cluster *end,
                                           unsigned place) {
    uint32_t kind = kind_of(cluster, place);
    if (kind != draw->kind) {
        take_kind(gte, draw, cluster, kind);
    }
#if GTL_CONSOLE
    unsigned steps = draw->steps;
    if (!(steps & (STEP_RARE_SHADING | STEP_RARE_FACES | STEP_FOG)) &&
        !(place & (SPHERE_UNSAFE | PLACE_SCALED))) {
        bool backs = shows_backs(steps, place);
        face_run *run = &draw->run;
        uint32_t style = run->style;
        run->passes = steps >> STEP_PASSES_SHIFT;
        run->style = run->passes == PASSES_PROJECT ? style | STYLE_SHORTCUT : style;
        gtl_gte_write(gte, GTL_RGBC, draw->tint);
        const gtl_cluster *next = gtl_cop2_draw_clusters(run, cluster, backs ? cluster + 1 : end);
        run->style = style;
        if (next != cluster) {
            if (backs) {
                draw_backs(gte, draw, cluster);
            }
            return next;
        }
    }
#endif
    (void)end;
    draw_cluster(gte, draw, cluster, place);
    return cluster + 1;
}

__attribute__((noinline)) static void draw_alike(gtl_gte *gte, mesh_draw *draw,
                                                 const gtl_cluster *cluster, const gtl_cluster *end,
                                                 unsigned place) {
    while (cluster != end) {
        cluster = draw_some(gte, draw, cluster, end, place);
    }
}

// Locates several clusters before drawing any, which spares the instruction cache and lets
// neighbours in the same place go to the assembly together.
RARE void draw_located(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *clusters, uint32_t count,
                       unsigned shared) {
    enum { AT_ONCE = 32 };
    uint8_t places[AT_ONCE + 1];
    for (uint32_t some; count; clusters += some, count -= some) {
        some = count < AT_ONCE ? count : AT_ONCE;
        const gtl_view *view = draw->view;
        uint32_t stretch = draw->frame->stretch;
        for (uint32_t i = 0; i < some; i++) {
            unsigned place = gtl_locate_sphere(gte, view, &clusters[i].bounds, stretch);
            places[i] = (uint8_t)(place & ~(unsigned)SPHERE_OFF_CENTRE);
        }
        places[some] = UINT8_MAX;
        REPORT_WORK(draw->run.list, .located_clusters = some);
        for (uint32_t first = 0, end; first < some; first = end) {
            unsigned place = places[first];
            end = first + 1;
            if (place & SPHERE_OUT_OF_VIEW) {
                draw->run.list->stats.out_of_view += clusters[first].triangle_count;
                continue;
            }
            while (places[end] == place) {
                end++;
            }
            draw_alike(gte, draw, &clusters[first], &clusters[end], place | shared);
        }
    }
}

void gtl_draw_mesh(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *clusters,
                   const gtl_pack_mesh *mesh, const gtl_transform *rigid) {
    const gtl_view_frame *frame = draw->frame;
    draw->back_facing += mesh->triangle_count;
    draw->rigid = rigid;
    draw->mesh = mesh;
    draw->surface_suits_this_mesh = false;
    gtl_frame_load(gte, frame, rigid);
    gtl_vec3_words origin = gtl_vec3_to_words(&mesh->origin);
    if (origin.xy | origin.z) {
        gtl_frame_move_origin(gte, &mesh->origin);
    }
    draw->cut.stretch = frame->stretch;
    const gtl_view *view = draw->view;
    unsigned whole = gtl_locate_sphere(gte, view, &mesh->bounds, frame->stretch);
    if (whole & SPHERE_OUT_OF_VIEW) {
        draw->run.list->stats.out_of_view += mesh->triangle_count;
        return;
    }
    if (view->has_sources) {
        gtl_find_sources(draw);
    }
    draw->run.winding = frame->mirrored ? WINDING_ANTICLOCKWISE : WINDING_CLOCKWISE;
    unsigned shared =
        (frame->rigid ? 0 : PLACE_SCALED) | (whole & SPHERE_AT_EYE ? PLACE_EYE_WITHIN : 0);
    const gtl_cluster *cluster = &clusters[mesh->first_cluster];
    if (whole && mesh->cluster_count > 1) {
        draw_located(gte, draw, cluster, mesh->cluster_count, shared);
    } else {
        draw_alike(gte, draw, cluster, cluster + mesh->cluster_count, whole | shared);
    }
}

void gtl_draw_begin(gtl_gte *gte, mesh_draw *draw, const gtl_view *view,
                    const gtl_geometry *geometry, const gtl_draw_options *options) {
    static const gtl_transform identity = GTL_TRANSFORM_IDENTITY;
    gtl_draw_list *list = view->list;
    face_run *run = &draw->run;
    run->cache = view->scratch ? view->scratch : &draw->cache;
    run->list = list;
    run->slots = &list->table[view->first_slot];
    run->slot_count = view->slot_count;
    run->slot_at_eye = view->slot_at_eye + (options ? options->bias : 0);
    run->slot_scale[0] = view->slot_scale[0];
    run->slot_scale[1] = view->slot_scale[1];
    run->arrays.positions = geometry->positions;
    run->arrays.normals = geometry->normals;
    run->arrays.nudges = (uintptr_t)geometry->nudges;
    run->arrays.faces = geometry->faces;
    run->arrays.uvs = geometry->uvs;
    run->put_off = NULL;
    draw->view = view;
    draw->geometry = geometry;
    draw->materials = materials_of(geometry, options);
    draw->kind = NO_KIND;
    draw->steps = draw->surface_key = draw->tint = run->style = 0;
    draw->near_sources = false;
    draw->back_facing = list->stats.back_facing + counted_triangles(&list->stats);
    draw->losses = losses(&list->stats);
    draw->cut.view = view;
    draw->cut.queue.start = NULL;
    draw->cut.pieces_left = (int32_t)view->limits.max_pieces;

    load_light_colors(gte, view->light_colors);
    gtl_projection_load(gte, view->centre, view->focal_length);
    const gtl_transform *to_world = options ? options->transform : NULL;
    draw->to_world = to_world;
    draw->frame = &view->world;
    if (to_world || !view->world.rigid) {
        draw->frame = &draw->own_frame;
        gtl_frame_enter(gte, view, to_world ? to_world : &identity, &draw->own_frame);
    }
}

gtl_status gtl_mesh_draw(gtl_gte *gte, const gtl_view *view, const gtl_mesh *mesh,
                         const gtl_draw_options *options) {
    mesh_draw draw;
    gtl_pack_mesh range = {0, mesh->cluster_count, mesh->triangle_count, mesh->bounds,
                           mesh->origin};
    gtl_draw_begin(gte, &draw, view, mesh->geometry, options);
    gtl_draw_mesh(gte, &draw, mesh->clusters, &range, NULL);
    return end_draw(gte, &draw);
}
