#include "face/overlay.h"

#include "face/style.h"
#include "vertex/passes.h"

// Without these bits, a highlight would not change a 5-bit channel.
#define SHOWS 0xFCFCFCu

// Faces that have a highlight, copied together: starting the face loop costs as much as ten faces.
enum { PART_FACES = 48 };

typedef struct shiny_part {
    gtl_face faces[PART_FACES];
    gtl_face_uvs uvs[PART_FACES];
    int16_t nudges[PART_FACES];
    uint8_t splits[PART_FACES];
} shiny_part;

// Fills `indices` from face `*next` on, until it is full or the faces end. Returns how many.
static inline uint32_t find_shiny_faces(const face_run *run, const gtl_cluster *cluster,
                                        uint32_t *next, uint16_t indices[PART_FACES]) {
    const aliased_word *highlights = (const aliased_word *)run->cache->colors;
    const aliased_word *shades = (const aliased_word *)face_of(run, cluster, 0)->shades;
    const uint32_t end = (uint32_t)cluster->smooth_face_count + cluster->flat_face_count;
    uint32_t count = 0, index = *next;
    while (index != end) {
        const uint32_t at = whole_word(shades[2 * index++]);
        if ((highlights[at & 0xFF] | highlights[at >> 8 & 0xFF] | highlights[at >> 16 & 0xFF] |
             highlights[at >> 24]) &
            SHOWS) {
            indices[count++] = (uint16_t)(index - 1);
            if (count == PART_FACES) {
                break;
            }
        }
    }
    *next = index;
    return count;
}

// Returns how many of them are smooth.
static inline uint32_t copy_faces(const face_run *run, const gtl_cluster *cluster,
                                  const uint16_t *indices, uint32_t count, shiny_part *part) {
    const gtl_face *faces = face_of(run, cluster, 0);
    const uint32_t smooth_end = cluster->smooth_face_count;
    const bool textured = run->style & STYLE_TEXTURED;
    const unsigned flags = cluster->flags;
    const int16_t *nudges =
        (const int16_t *)(run->arrays.nudges + cluster->first_nudge * sizeof(int16_t));
    uint32_t smooth = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[i];
        copy_words(&part->faces[i], &faces[index], 2);
        smooth += index < smooth_end;
        if (flags & GTL_CLUSTER_NUDGED) {
            part->nudges[i] = nudges[index];
        }
        if (textured) {
            copy_words(&part->uvs[i], &run->arrays.uvs[cluster->first_uvs + index], 2);
        }
        if (flags & GTL_CLUSTER_SPLITS) {
            part->splits[i] = run->arrays.splits[cluster->first_splits + index];
        }
    }
    return smooth;
}

static void draw_parts(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool marked) {
    face_run *run = &draw->run;
    const face_arrays arrays = run->arrays;
    gtl_cluster some = *cluster;
    some.first_face = some.first_uvs = some.first_nudge = some.first_splits = 0;
    uint16_t indices[PART_FACES];
    shiny_part part;
    for (uint32_t next = 0, count; (count = find_shiny_faces(run, cluster, &next, indices));) {
        REPORT_WORK(run->list, .highlight_runs = 1, .highlight_faces = count);
        some.smooth_face_count = (uint8_t)copy_faces(run, cluster, indices, count, &part);
        some.flat_face_count = (uint8_t)(count - some.smooth_face_count);
        run->arrays = (face_arrays){arrays.positions, arrays.normals,         part.faces,
                                    part.uvs,         (uintptr_t)part.nudges, part.splits};
        if (marked) {
            gtl_draw_marked_faces(gte, &draw->cut, run, &some);
        } else {
            draw_plain_faces(gte, run, &some);
        }
        run->arrays = arrays;
    }
}

static inline bool any_shows(const aliased_word *highlights, uint32_t count) {
    for (const aliased_word *end = highlights + count; highlights != end; highlights++) {
        if (*highlights & SHOWS) {
            return true;
        }
    }
    return false;
}

// The assembly writes only opaque polygons. The opaque face beneath has set the mode to adding.
static void make_blended(uint32_t *tag, const uint32_t *end) {
    for (; tag != end; tag += 1 + (*tag >> 24)) {
        tag[1] |= (uint32_t)GTL_GP0_BLENDED << 24;
    }
}

RARE void draw_pass(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool marked) {
    face_run *run = &draw->run;
    const uint32_t style = run->style, face_bytes = run->face_bytes;
    const uint32_t pass_style = highlight_style(style, &draw->materials[cluster->material]);
    const polygon_texture texture = run->texture;
    const column far_color = {gtl_gte_read(gte, GTL_RFC), gtl_gte_read(gte, GTL_GFC),
                              gtl_gte_read(gte, GTL_BFC)};
    if (pass_style & STYLE_TEXTURED) {
        copy_tints(run->cache->colors, run->cache->colors, cluster->shade_count, true);
    }
    run->style = pass_style | (marked && !(pass_style & STYLE_BLENDED) ? STYLE_OVERLAY : 0);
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
}

void gtl_draw_highlights(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool marked) {
    gtl_color *cached = draw->run.cache->colors;
    const gtl_draw_list *list = draw->run.list;
    draw->highlight_packets = list->next;
    if (any_shows((const aliased_word *)cached, cluster->shade_count)) {
        draw_pass(gte, draw, cluster, marked);
    }
    draw->highlight_packets_end = list->next;
    draw->losses_before_faces = losses(&list->stats);
    copy_words(cached, draw->waiting_colors, cluster->shade_count);
}

// A packet of no words stays in the chain, and draws nothing.
void gtl_settle_highlights(const mesh_draw *draw) {
    if (losses(&draw->run.list->stats) == draw->losses_before_faces) {
        return;
    }
    for (uint32_t *tag = draw->highlight_packets, words; tag != draw->highlight_packets_end;
         tag += 1 + words) {
        words = *tag >> 24;
        *tag &= GTL_LINK_END;
    }
}
