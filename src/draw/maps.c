// The passes whose texels follow from normals: highlights from the texture, and reflections.
#include "draw/cluster.h"
#include "draw/run_setup.h"
#include "face/mapped.h"

// What these passes change that the run's own need.
typedef struct run_state {
    matrix_words directions;
    uint32_t colors[3], ambient[2];
    column far_color;
    uint32_t style, face_bytes;
    polygon_texture texture;
} run_state;

ALWAYS_INLINE void save_state(gtl_gte *gte, const face_run *run, run_state *state) {
    state->directions = read_matrix_words(gte, GTL_LLM);
    state->colors[0] = gtl_gte_result(gte, GTL_LCM);
    state->colors[1] = gtl_gte_result(gte, GTL_LCM + 1);
    state->colors[2] = gtl_gte_result(gte, GTL_LCM + 2);
    state->ambient[0] = gtl_gte_result(gte, GTL_RBK);
    state->ambient[1] = gtl_gte_result(gte, GTL_GBK);
    state->style = run->style;
    state->face_bytes = run->face_bytes;
    state->texture = run->texture;
    state->far_color = read_far_words(gte);
}

ALWAYS_INLINE void restore_state(gtl_gte *gte, face_run *run, const run_state *state) {
    load_matrix_words(gte, GTL_LLM, state->directions);
    gtl_gte_write(gte, GTL_LCM, state->colors[0]);
    gtl_gte_write(gte, GTL_LCM + 1, state->colors[1]);
    gtl_gte_write(gte, GTL_LCM + 2, state->colors[2]);
    gtl_gte_write(gte, GTL_RBK, state->ambient[0]);
    gtl_gte_write(gte, GTL_GBK, state->ambient[1]);
    if (state->style & STYLE_FOGGED) {
        load_far_words(gte, state->far_color);
    }
    run->style = state->style;
    run->face_bytes = state->face_bytes;
    run->texture = state->texture;
}

static void take_texture(face_run *run, uint32_t style, uint32_t page, uint32_t palette,
                         gtl_uv origin) {
    const uint32_t offset = origin.u | (uint32_t)origin.v << 8;
    run->style = style;
    run->face_bytes = most_face_words(style) * sizeof(uint32_t);
    run->texture = (polygon_texture){
        palette << 16 | offset, ((page & ~GTL_PAGE_BLEND_BITS) | GTL_PAGE_BLEND_ADD) << 16 | offset,
        0, 0};
}

enum { MOST_FOUND = 128, RED_BITS = 0xFF };

// Lists those of `count` faces that have a shade with any red, and sets their shades' codes.
RARE uint8_t *find_near_faces(gtl_color *colors, const gtl_face *face, uint32_t count,
                              uint8_t *found) {
    for (uint32_t index = 0; index != count; index++, face++) {
        const uint32_t shades = whole_word(*(const aliased_word *)face->shades);
        gtl_color *a = shade_at(colors, shades, 0), *b = shade_at(colors, shades, 1),
                  *c = shade_at(colors, shades, 2), *d = shade_at(colors, shades, 3);
        if (a->r | b->r | c->r | d->r) {
            a->code = b->code = c->code = d->code = 1;
            *found++ = (uint8_t)index;
        }
    }
    return found;
}

static void draw_highlight(gtl_gte *gte, face_run *run, const map_lights *all,
                           const map_light *light, mapped_faces *list) {
    const gtl_cluster *cluster = list->from;
    gtl_color *colors = run->cache->colors;
    map_aim aim;
    aim.all = all;
    aim.light = light;
    uint8_t found[MOST_FOUND];
    for (uint32_t first = 0, total = face_count(cluster); first < total; first += MOST_FOUND) {
        if (!gtl_aim_at_cluster(gte, run, cluster, &aim) ||
            !any_color_has(colors, cluster->shade_count, RED_BITS)) {
            return;
        }
        const uint8_t *end =
            find_near_faces(colors, face_of(run, cluster, first),
                            total - first < MOST_FOUND ? total - first : MOST_FOUND, found);
        gtl_place_shades(gte, &aim, colors, list->texels, cluster->shade_count);
        gtl_draw_mapped_faces(gte, run, list, first, found, end);
    }
}

static uint32_t texel_along(int32_t element, uint32_t first, uint32_t last) {
    const int32_t share = clamp_i32(element + GTL_ONE, 0, 2 * GTL_ONE);
    return (uint32_t)((int32_t)first +
                      ((((int32_t)last - (int32_t)first) * share + GTL_ONE) >> 13));
}

// RT's rows are the camera's axes in the mesh's space.
RARE void draw_reflection(gtl_gte *gte, face_run *run, const gtl_reflection *reflection,
                          uint32_t style, mapped_faces *list) {
    const gtl_cluster *cluster = list->from;
    const matrix_words m = read_matrix_words(gte, GTL_RT);
    gtl_point right = {low_half(m.m00_m01), high_half(m.m00_m01), low_half(m.m02_m10)};
    gtl_point down = {high_half(m.m02_m10), low_half(m.m11_m12), high_half(m.m11_m12)};
    if (!run->lighting->frame->rigid) {
        uint32_t length;
        right = gtl_unit_toward(gte, right.x, right.y, right.z, &length);
        down = gtl_unit_toward(gte, down.x, down.y, down.z, &length);
    }
    const bool backs = run->lighting->backs;
    load_axes(gte, backs ? negated(right) : right, backs ? negated(down) : down,
              (gtl_point){0, 0, 0});
    const gtl_vec3 *normals = &run->geometry->normals[cluster->first_normal];
    const gtl_color tint =
        gtl_color_from_word(tint_for_texture(gtl_color_word(reflection->color) & 0xFFFFFF));
    const gtl_uv first = reflection->first, last = reflection->last;
    for (uint32_t i = 0, count = cluster->shade_count; i < count; i++) {
        gtl_gte_load_vector(gte, GTL_VXY0, &normals[i]);
        const gtl_point seen = on_axes(gte);
        list->texels[i] = (uint16_t)(texel_along(seen.x, first.u, last.u) |
                                     texel_along(seen.y, first.v, last.v) << 8);
        run->cache->colors[i] = tint;
    }
    take_texture(run, style, reflection->page, reflection->palette, (gtl_uv){0, 0});
    uint8_t all[MOST_FOUND];
    for (uint32_t i = 0, total = face_count(cluster); i < total; i++) {
        all[i % MOST_FOUND] = (uint8_t)(i % MOST_FOUND);
        if (i + 1 == total || (i + 1) % MOST_FOUND == 0) {
            gtl_draw_mapped_faces(gte, run, list, i - i % MOST_FOUND, all,
                                  all + i % MOST_FOUND + 1);
        }
    }
    run->out_of_view = list->out_of_view;
}

static void draw_maps(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool marked,
                      bool in_place_of_surface) {
    face_run *run = &draw->run;
    const gtl_reflection *reflection = draw->reflection;
    run_state state;
    save_state(gte, run, &state);
    mapped_faces list;
    begin_mapped_faces(&list, cluster, marked ? &draw->cut : NULL);
    if (state.style & STYLE_FOGGED) {
        load_far_words(gte, (column){0, 0, 0});
    }
    if (in_place_of_surface) {
        draw_reflection(gte, run, reflection,
                        replacing_style(state.style, &run->view->fog, &run->view->limits), &list);
    } else {
        const map_lights *all = &draw->map_lights;
        const uint32_t style = map_style(state.style);
        if (all->count) {
            take_texture(run, style, all->highlight->page, all->map->palette,
                         all->highlight->origin);
        }
        for (uint32_t i = 0; i < all->count; i++) {
            draw_highlight(gte, run, all, &all->lights[i], &list);
        }
        if (reflection && !reflection->replaces) {
            draw_reflection(gte, run, reflection, style, &list);
        }
    }
    restore_state(gte, run, &state);
}

const gtl_map_stage gtl_stage_maps = {gtl_find_map_lights, draw_maps};
