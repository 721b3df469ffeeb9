#include "mesh/highlight_pass.h"

#include "mesh/style.h"
#include "mesh/vertex_passes.h"

// Below this, a highlight would not change a 5-bit channel.
static inline bool shows(const aliased_word *highlights, const gtl_face *face) {
    const uint8_t *at = face->shades;
    return (highlights[at[0]] | highlights[at[1]] | highlights[at[2]] | highlights[at[3]]) &
           0xFCFCFC;
}

static gtl_cluster part_of(const gtl_cluster *cluster, uint32_t first, uint32_t end) {
    gtl_cluster part = *cluster;
    uint32_t smooth_end =
        (uint32_t)clamp_i32(cluster->smooth_face_count, (int32_t)first, (int32_t)end);
    part.smooth_face_count = (uint8_t)(smooth_end - first);
    part.flat_face_count = (uint8_t)(end - smooth_end);
    part.first_face += first, part.first_uvs += first;
    part.first_nudge += first, part.first_splits += first;
    return part;
}

// Subdivision overwrites the cache.
__attribute__((noinline)) static void draw_marked_part(gtl_gte *gte, mesh_draw *draw,
                                                       const gtl_cluster *part) {
    vertex_cache kept;
    copy_words(&kept, draw->run.cache, sizeof kept / 4);
    if (!gtl_draw_marked_faces(gte, &draw->cut, &draw->run, part)) {
        copy_words(draw->run.cache, &kept, sizeof kept / 4);
    }
}

// Each run of neighbouring faces that have a highlight goes as a small cluster.
static void draw_parts(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool marked) {
    const aliased_word *highlights = (const aliased_word *)draw->run.cache->colors;
    const gtl_face *faces = face_of(&draw->run, cluster, 0);
    const uint32_t count = (uint32_t)cluster->smooth_face_count + cluster->flat_face_count;
    for (uint32_t first = 0, end; first < count; first = end + 1) {
        end = first;
        while (end < count && shows(highlights, &faces[end])) {
            end++;
        }
        if (end == first) {
            continue;
        }
        REPORT_WORK(draw->run.list, .highlight_runs = 1, .highlight_faces = end - first);
        gtl_cluster part = part_of(cluster, first, end);
        if (marked) {
            draw_marked_part(gte, draw, &part);
        } else {
            draw_plain_faces(gte, &draw->run, &part);
        }
    }
}

// The assembly writes only opaque polygons. The opaque face beneath has set the mode to adding.
static void make_blended(uint32_t *tag, const uint32_t *end) {
    for (; tag != end; tag += 1 + (*tag >> 24)) {
        tag[1] |= (uint32_t)GTL_GP0_BLENDED << 24;
    }
}

void gtl_draw_highlights(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool marked) {
    face_run *run = &draw->run;
    const uint32_t shades = cluster->shade_count, style = run->style, face_bytes = run->face_bytes;
    const uint32_t pass_style = highlight_style(style, &draw->materials[cluster->material]);
    const polygon_texture texture = run->texture;
    const column far_color = {gtl_gte_read(gte, GTL_RFC), gtl_gte_read(gte, GTL_GFC),
                              gtl_gte_read(gte, GTL_BFC)};
    gtl_color colors[GTL_CLUSTER_MAX_SHADES];
    copy_words(colors, run->cache->colors, shades);

    copy_tints(run->cache, draw->highlights, shades, pass_style & STYLE_TEXTURED);
    run->style = pass_style;
    run->face_bytes = most_face_words(pass_style) * sizeof(uint32_t);
    run->texture.palette = texture.mask_palette;
    run->texture.page = (texture.page & ~((uint32_t)GTL_PAGE_BLEND_BITS << 16)) | GTL_PAGE_BLEND_ADD
                                                                                      << 16;
    gtl_gte_write(gte, GTL_RFC, 0);
    gtl_gte_write(gte, GTL_GFC, 0);
    gtl_gte_write(gte, GTL_BFC, 0);

    // Each triangle is counted once, with the face itself.
    gtl_draw_stats *stats = &run->list->stats;
    const uint32_t drawn = stats->drawn, cut = stats->cut, no_room = stats->no_room;
    uint32_t *first_packet = run->list->next;
    draw_parts(gte, draw, cluster, marked);
    if (!(pass_style & STYLE_BLENDED)) {
        make_blended(first_packet, run->list->next);
    }
    stats->lost_pieces += stats->no_room - no_room;
    stats->drawn = drawn, stats->cut = cut, stats->no_room = no_room;

    gtl_gte_write(gte, GTL_RFC, far_color.x);
    gtl_gte_write(gte, GTL_GFC, far_color.y);
    gtl_gte_write(gte, GTL_BFC, far_color.z);
    run->style = style;
    run->face_bytes = face_bytes;
    run->texture = texture;
    copy_words(run->cache->colors, colors, shades);
}
