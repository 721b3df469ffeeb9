#include "mesh/faces.h"

#include "view/depth.h"
#include "view/packet.h"

static bool is_shown(gtl_gte *gte, const face_run *run, uint32_t a, uint32_t b, uint32_t c) {
    gtl_gte_write(gte, GTL_SXY0, gtl_xy_word(run->cache->screen[a]));
    gtl_gte_write(gte, GTL_SXY1, gtl_xy_word(run->cache->screen[b]));
    gtl_gte_write(gte, GTL_SXY2, gtl_xy_word(run->cache->screen[c]));
    gtl_gte_start(gte, GTL_NCLIP);
    return (int32_t)(gtl_gte_result(gte, GTL_MAC0) + run->winding) >= 0;
}

// A face of a cluster.
typedef struct face_place {
    const gtl_cluster *cluster;
    uint32_t index;
} face_place;

// `count` of the face's corners, from `first` on.
static void add_polygon(gtl_gte *gte, const face_run *run, const face_place *place, uint32_t first,
                        uint32_t count) {
    const gtl_cluster *cluster = place->cluster;
    const gtl_face *face = &run->faces[cluster->first_face + place->index];
    bool smooth = place->index < cluster->smooth_face_count;
    unsigned style = run->style | (smooth ? STYLE_SMOOTH : 0);
    gtl_draw_list *list = run->list;
    if (!has_room(list, polygon_words(style, count))) {
        list->stats.no_room += count - 2;
        return;
    }
    polygon_corner corners[4];
    int32_t depth_sum = 0;
    if (cluster->flags & GTL_CLUSTER_NUDGED) {
        uintptr_t nudge = run->nudges + (cluster->first_nudge + place->index) * sizeof(int16_t);
        depth_sum = *(const int16_t *)nudge * (int32_t)count;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t position = face->positions[first + i];
        uint32_t shade = face->shades[smooth ? first + i : 2 * first];
        depth_sum += run->cache->depth[position].z;
        corners[i].screen = gtl_xy_word(run->cache->screen[position]);
        corners[i].color = gtl_color_word(run->cache->colors[shade]);
        corners[i].fog = run->cache->depth[position].fog;
        if (style & STYLE_TEXTURED) {
            gtl_uv uv = run->uvs[cluster->first_uvs + place->index].corners[first + i];
            corners[i].uv = (uint16_t)(uv.u | uv.v << 8);
        }
    }
    int32_t slot = run->slot_at_eye + slots_to_depth(depth_sum, run->slot_scale[count - 3]);
    gtl_polygon_add(gte, list, &run->slots[clamp_i32(slot, 0, run->slot_count - 1)], style,
                    &run->texture, corners, count);
    list->stats.drawn += count - 2;
}

static void add_shown(gtl_gte *gte, const face_run *run, const face_place *place, bool first_shown,
                      bool second_shown) {
    const uint8_t *shades = run->faces[place->cluster->first_face + place->index].shades;
    if (first_shown && second_shown &&
        (place->index < place->cluster->smooth_face_count || shades[0] == shades[2])) {
        add_polygon(gte, run, place, 0, 4);
        return;
    }
    if (first_shown) {
        add_polygon(gte, run, place, 0, 3);
    }
    if (second_shown) {
        add_polygon(gte, run, place, 1, 3);
    }
}

void gtl_faces_draw_plain(gtl_gte *gte, face_run *run, const gtl_cluster *cluster) {
    const cached_depth *depth = run->cache->depth;
    uint32_t count = (uint32_t)cluster->smooth_face_count + cluster->flat_face_count;
    run->out_of_view = 0;
    for (face_place place = {cluster, 0}; place.index < count; place.index++) {
        const gtl_face *face = &run->faces[cluster->first_face + place.index];
        uint32_t a = face->positions[0], b = face->positions[1];
        uint32_t c = face->positions[2], d = face->positions[3];
        if (depth[a].outside & depth[b].outside & depth[c].outside & depth[d].outside &
            OUTSIDE_VIEW) {
            run->out_of_view += c == d ? 1 : 2;
        } else if ((depth[a].outside | depth[b].outside | depth[c].outside | depth[d].outside) &
                   OUTSIDE_HARD) {
            *run->put_off++ = face;
        } else {
            bool first_shown = is_shown(gte, run, a, b, c);
            add_shown(gte, run, &place, first_shown, is_shown(gte, run, c, b, d));
        }
    }
}

static bool survives(const face_run *run, uint32_t a, uint32_t b, uint32_t c,
                     gtl_draw_stats *dropped) {
    const cached_depth *depth = run->cache->depth;
    unsigned any = depth[a].outside | depth[b].outside | depth[c].outside;
    if (any & OUTSIDE_NEAR) {
        dropped->too_near++;
    } else if (any & OUTSIDE_RANGE) {
        dropped->too_large++;
    }
    return !(any & OUTSIDE_HARD);
}

void gtl_faces_draw_hard(gtl_gte *gte, const face_run *run, const gtl_cluster *cluster,
                         const gtl_face *face, gtl_draw_stats *dropped) {
    uint32_t a = face->positions[0], b = face->positions[1];
    uint32_t c = face->positions[2], d = face->positions[3];
    bool first_shown = survives(run, a, b, c, dropped) && is_shown(gte, run, a, b, c);
    bool second_shown = c != d && survives(run, c, b, d, dropped) && is_shown(gte, run, c, b, d);
    face_place place = {cluster, (uint32_t)(face - run->faces) - cluster->first_face};
    add_shown(gte, run, &place, first_shown, second_shown);
}
