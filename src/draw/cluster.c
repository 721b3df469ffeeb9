#include "draw/cluster.h"

#include "face/style.h"
#include "shade/passes.h"

void gtl_leave_out(mesh_draw *draw, const gtl_cluster *cluster, const gtl_cluster *end) {
    draw->lacks_stage = true;
    for (; cluster != end; cluster++) {
        draw->run.view->list->stats.no_room += cluster->triangle_count;
    }
}

static void turn_over(gtl_gte *gte, mesh_draw *draw) {
    draw->run.winding ^= WINDING_CLOCKWISE ^ WINDING_ANTICLOCKWISE;
    draw->lighting.backs = !draw->lighting.backs;
    gtl_frame_turn_lights_over(gte);
}

const gtl_cluster *gtl_draw_both_sides(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                                       const gtl_cluster *end) {
    face_run *run = &draw->run;
    cluster_pass *const project = run->passes[0], *const second = run->passes[1];
    for (; cluster != end && gtl_draw_run(gte, run, cluster, cluster + 1) != cluster; cluster++) {
        turn_over(gte, draw);
        run->passes[0] = second == gtl_shade_rig_by_face ? second : draw->shade;
        run->passes[1] = NULL;
        if (gtl_draw_run(gte, run, cluster, cluster + 1) == cluster) {
            draw->shade(gte, run, cluster);
            gtl_faces_draw_plain(gte, run, cluster);
        }
        run->passes[0] = project;
        run->passes[1] = second;
        turn_over(gte, draw);
    }
    return cluster;
}

// Fills the cache but for its colours. Returns its MARKED_ bits.
static unsigned project(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, unsigned place) {
    face_run *run = &draw->run;
    gtl_project_rigid(gte, run, cluster);
    unsigned marks = 0;
    if (place & SPHERE_UNSAFE) {
        marks = gtl_cache_mark_outside(run->cache, run->view, cluster->position_count,
                                       place & SPHERE_WIDE);
        if (marks & MARKED_ALL_OUT) {
            return marks;
        }
    } else if (run->style & STYLE_FOGGED) {
        gtl_weigh_fog(gte, run, cluster);
    }
    if (cluster->flags & GTL_CLUSTER_SPLITS && run->view->limits.max_levels &&
        gtl_stages.subdivision->may_subdivide(gte, &draw->cut, cluster)) {
        marks = MARKED_SOME;
    }
    return marks;
}

static inline void emit(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, unsigned marks) {
    if (marks) {
        gtl_stages.clipping->draw_marked_faces(gte, &draw->cut, &draw->run, cluster);
    } else {
        draw_plain_faces(gte, &draw->run, cluster);
    }
}

static inline bool any_shows(const aliased_word *colors, uint32_t count) {
    for (const aliased_word *end = colors + count; colors != end; colors++) {
        if (*colors & OVERLAY_SHOWS) {
            return true;
        }
    }
    return false;
}

// Adds the cache's colours to the faces that they show on.
static void emit_overlay(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                         unsigned marks) {
    face_run *run = &draw->run;
    const gtl_material *material = &draw->materials[cluster->material];
    const uint32_t style = run->style, face_bytes = run->face_bytes;
    const polygon_texture texture = run->texture;
    run->style = overlay_style(style, material);
    run->face_bytes = most_face_words(run->style) * sizeof(uint32_t);
    run->texture.palette = texture.mask_palette;
    run->texture.page = (texture.page & ~(GTL_PAGE_BLEND_BITS << 16)) | GTL_PAGE_BLEND_ADD << 16;
    if (run->style & STYLE_TEXTURED) {
        copy_tints(run->cache->colors, run->cache->colors, cluster->shade_count, true);
    }
    emit(gte, draw, cluster, marks);
    run->style = style;
    run->face_bytes = face_bytes;
    run->texture = texture;
}

// The GPU can only multiply a texture, so a highlight at the vertices of one is an overlay too. It
// leaves the surface's colours in the cache.
RARE void shade_with_overlay(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                             unsigned marks) {
    face_run *run = &draw->run;
    gtl_color colors[GTL_CLUSTER_MAX_SHADES];
    draw->lighting.overlay_colors = colors;
    draw->shade(gte, run, cluster);
    draw->lighting.overlay_colors = NULL;
    if (any_shows((const aliased_word *)run->cache->colors, cluster->shade_count)) {
        emit_overlay(gte, draw, cluster, marks);
    }
    copy_words(run->cache->colors, colors, cluster->shade_count);
}

// Overlays go first, since within a slot what is added first is drawn last. Each triangle is
// counted once, with the surface.
RARE void shade_and_emit_with_overlays(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                                       unsigned marks) {
    face_run *run = &draw->run;
    gtl_draw_list *list = run->view->list;
    gtl_draw_stats *stats = &list->stats;
    const uint32_t drawn = stats->drawn, cut = stats->cut, no_room = stats->no_room;
    const bool replaced = draw->has_maps && draw->reflection && draw->reflection->replaces;
    uint32_t *tag = list->next;
    if (draw->has_maps) {
        gtl_stages.maps->draw(gte, draw, cluster, marks, false);
    }
    if (draw->lighting.highlight && run->style & STYLE_TEXTURED && !replaced) {
        shade_with_overlay(gte, draw, cluster, marks);
    } else if (!replaced) {
        draw->shade(gte, run, cluster);
    }
    stats->lost_pieces += stats->no_room - no_room;
    stats->drawn = drawn, stats->cut = cut, stats->no_room = no_room;

    const uint32_t *const end = list->next, losses_before = losses(stats);
    if (replaced) {
        gtl_stages.maps->draw(gte, draw, cluster, marks, true);
    } else {
        emit(gte, draw, cluster, marks);
    }

    // Without its face an overlay would hang in the air. A packet of no words stays in the chain,
    // and draws nothing.
    for (uint32_t words; losses(stats) != losses_before && tag != end; tag += 1 + words) {
        words = *tag >> 24;
        *tag &= GTL_LINK_END;
    }
}

static void draw_cluster(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                         unsigned place) {
    face_run *run = &draw->run;
    const unsigned marks = project(gte, draw, cluster, place);
    if (marks & MARKED_ALL_OUT) {
        count_out_of_view(run->view, cluster->triangle_count);
        return;
    }
    if (marks && !gtl_stages.clipping) {
        gtl_leave_out(draw, cluster, cluster + 1);
        return;
    }
    for (bool backs = false;; backs = true) {
        if (draw->has_maps || (draw->lighting.highlight && run->style & STYLE_TEXTURED)) {
            shade_and_emit_with_overlays(gte, draw, cluster, marks);
        } else {
            draw->shade(gte, run, cluster);
            emit(gte, draw, cluster, marks);
        }
        if (marks && !backs) {
            count_out_of_view(run->view, run->out_of_view);
        }
        if (draw->both_sides) {
            turn_over(gte, draw);
        }
        if (backs || !draw->both_sides) {
            return;
        }
    }
}

// A scaled object's depth biases scale with it. To spare the stack, a large cluster goes in parts.
RARE void draw_scaled_cluster(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                              unsigned place) {
    enum { PART_FACES = 128 };
    const gtl_geometry *geometry = draw->run.geometry;
    const int32_t scale = (int32_t)(draw->lighting.frame->stretch >> 4);
    int16_t biases[PART_FACES];
    gtl_geometry scaled = *geometry;
    scaled.nudges = biases;
    draw->run.geometry = &scaled;
    for (uint32_t first = 0, total = face_count(cluster); first < total; first += PART_FACES) {
        const int32_t count = min_i32((int32_t)(total - first), PART_FACES);
        gtl_cluster part = *cluster;
        part.smooth_face_count =
            (uint8_t)clamp_i32(cluster->smooth_face_count - (int32_t)first, 0, count);
        part.flat_face_count = (uint8_t)(count - part.smooth_face_count);
        part.triangle_count = first ? 0 : part.triangle_count;
        part.first_face += first, part.first_uvs += first, part.first_splits += first;
        part.first_nudge = 0;
        for (int32_t i = 0; i < count; i++) {
            biases[i] = saturate_i16(
                geometry->nudges[cluster->first_nudge + first + (uint32_t)i] * scale >> 8);
        }
        draw_cluster(gte, draw, &part, place);
    }
    draw->run.geometry = geometry;
}

void gtl_draw_one_by_one(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                         const gtl_cluster *end, unsigned place) {
    if (cluster->flags & GTL_CLUSTER_SPLITS && draw->run.view->limits.max_levels &&
        !gtl_stages.subdivision) {
        gtl_leave_out(draw, cluster, end);
        return;
    }
    draw->cut.stretch = draw->lighting.frame->stretch;
    draw->cut.final_count = draw->back_facing - draw->run.view->list->stats.back_facing;
    for (; cluster != end; cluster++) {
        const bool scales_biases = place & PLACE_SCALED && cluster->flags & GTL_CLUSTER_NUDGED;
        (scales_biases ? draw_scaled_cluster : draw_cluster)(gte, draw, cluster, place);
    }
}
