#include "face/faces.h"

#include "face/packet.h"

// `count` of the face's corners, from `first` on.
static void add_polygon(gtl_gte *gte, const face_run *run, const gtl_cluster *cluster,
                        uint32_t index, uint32_t first, uint32_t count) {
    const vertex_cache *cache = run->cache;
    const gtl_face *face = face_of(run, cluster, index);
    unsigned style = style_of(run, cluster, index);
    gtl_draw_list *list = run->view->list;
    if (!has_room(list, polygon_words(style, count))) {
        list->stats.no_room += count - 2;
        return;
    }
    polygon_corner corners[4];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t position = face->positions[first + i];
        uint32_t shade = face->shades[style & STYLE_SMOOTH ? first + i : 2 * first];
        corners[i].screen = gtl_xy_word(cache->screen[position]);
        color_corner(gte, run->view, style, gtl_color_word(cache->colors[shade]),
                     cache->depth[position].fog, &corners[i]);
        if (style & STYLE_TEXTURED) {
            gtl_uv uv = run->geometry->uvs[cluster->first_uvs + index].corners[first + i];
            corners[i].uv = uv.u | (uint32_t)uv.v << 8;
        }
    }
    const uint8_t *at = face->positions;
    int32_t depth_sum = cache->depth[at[1]].z + cache->depth[at[2]].z +
                        (count == 3 ? cache->depth[at[3 * first]].z : 0);
    gtl_polygon_add(list, slot_of(run, cluster, index, depth_sum, count == 4), style, &run->texture,
                    &corners[0], &corners[1], &corners[2], count == 4 ? &corners[3] : NULL);
    list->stats.drawn += count - 2;
}

void gtl_faces_draw_one(gtl_gte *gte, const face_run *run, const gtl_cluster *cluster,
                        uint32_t index) {
    const gtl_face *face = face_of(run, cluster, index);
    const gtl_xy *screen = run->cache->screen;
    uint32_t b = gtl_xy_word(screen[face->positions[1]]),
             c = gtl_xy_word(screen[face->positions[2]]);
    bool first_shown = is_shown(gte, run, gtl_xy_word(screen[face->positions[0]]), b, c);
    bool second_shown = is_shown(gte, run, c, b, gtl_xy_word(screen[face->positions[3]]));
    if (first_shown && second_shown && is_one_polygon(face, style_of(run, cluster, index))) {
        add_polygon(gte, run, cluster, index, 0, 4);
        return;
    }
    if (first_shown) {
        add_polygon(gte, run, cluster, index, 0, 3);
    }
    if (second_shown) {
        add_polygon(gte, run, cluster, index, 1, 3);
    }
}

void gtl_faces_draw_plain(gtl_gte *gte, face_run *run, const gtl_cluster *cluster) {
    const cached_depth *depth = run->cache->depth;
    uint32_t count = face_count(cluster);
    run->out_of_view = 0;
    for (uint32_t i = 0; i < count; i++) {
        const gtl_face *face = face_of(run, cluster, i);
        if (skips_dark_faces(run->style) && !overlay_shows(run->cache, face)) {
            continue;
        }
        const uint8_t *at = face->positions;
        unsigned a = depth[at[0]].outside, b = depth[at[1]].outside;
        unsigned c = depth[at[2]].outside, d = depth[at[3]].outside;
        if (a & b & c & d & OUTSIDE_VIEW) {
            run->out_of_view += at[2] == at[3] ? 1 : 2;
        } else if ((a | b | c | d) & OUTSIDE_UNSURE || b & OUTSIDE_SPLIT) {
            *run->put_off++ = face;
        } else {
            gtl_faces_draw_one(gte, run, cluster, i);
        }
    }
}
