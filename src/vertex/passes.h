// The passes that fill the vertex cache: assembly on the console, the batch kernels on a PC.
#ifndef SRC_VERTEX_PASSES_H
#define SRC_VERTEX_PASSES_H

#include <gtelight/batch.h>

#include "math/matrix_words.h"
#include "vertex/cache.h"

// The GPU multiplies a 5-bit texel by the colour over 16, so a white texel is as bright as no
// texture at about 33/64 of the tint.
static inline uint32_t tint_for_texture(uint32_t tint) {
    return tint - (tint >> 1 & 0x7F7F7Fu) + (tint >> 6 & 0x030303u);
}

static inline void copy_words(void *to, const void *from, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        ((volatile aliased_word *)to)[i] = ((const aliased_word *)from)[i]; // volatile: no memcpy
    }
}

static inline void fill_colors(vertex_cache *cache, uint32_t tint, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        cache->colors[i] = gtl_color_from_word(tint);
    }
}

static inline void copy_tints(gtl_color *colors, const gtl_color *tints, uint32_t count,
                              bool textured) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t tint = gtl_color_word(tints[i]);
        colors[i] = gtl_color_from_word(textured ? tint_for_texture(tint) : tint);
    }
}

#if GTL_CONSOLE

void gtl_cop2_project(vertex_cache *cache, const gtl_vec3 *positions, uint32_t count);
void gtl_cop2_light(vertex_cache *cache, const gtl_vec3 *normals, uint32_t count);
void gtl_cop2_project_and_light(vertex_cache *cache, const gtl_vec3 *positions, uint32_t count,
                                const gtl_vec3 *normals);
void gtl_cop2_light_tinted(gtl_color *colors, const gtl_vec3 *normals, uint32_t count,
                           const gtl_color *tints);
void gtl_cop2_light_tinted_texture(gtl_color *colors, const gtl_vec3 *normals, uint32_t count,
                                   const gtl_color *tints);
void gtl_cop2_tint_baked(gtl_color *colors, const gtl_color *baked, uint32_t count, uint32_t tint);

#endif

// Leaves each position's `fog` and `outside` zero.
static inline void project_positions(gtl_gte *gte, vertex_cache *cache, const gtl_vec3 *positions,
                                     uint32_t count) {
#if GTL_CONSOLE
    (void)gte;
    gtl_cop2_project(cache, positions, count);
#else
    uint16_t depths[GTL_CLUSTER_MAX_POSITIONS];
    gtl_project_batch(
        gte, &(gtl_vertex_batch){count, positions, NULL, NULL, cache->screen, depths, NULL});
    for (uint32_t i = 0; i < count; i++) {
        cache->depth[i] = (cached_depth){depths[i], 0, 0};
    }
#endif
}

static inline void light_cached_tints(gtl_gte *gte, vertex_cache *cache, const gtl_vec3 *normals,
                                      uint32_t count) {
    gtl_light_batch(
        gte, &(gtl_vertex_batch){count, NULL, normals, cache->colors, NULL, NULL, cache->colors});
}

static inline void light_shades(gtl_gte *gte, vertex_cache *cache, const gtl_vec3 *normals,
                                uint32_t count, uint32_t tint) {
#if GTL_CONSOLE
    gtl_gte_write(gte, GTL_RGBC, tint);
    gtl_cop2_light(cache, normals, count);
#else
    fill_colors(cache, tint, count);
    light_cached_tints(gte, cache, normals, count);
#endif
}

static inline void light_tinted_shades(gtl_gte *gte, vertex_cache *cache, const gtl_vec3 *normals,
                                       uint32_t count, const gtl_color *tints, bool textured) {
#if GTL_CONSOLE
    (void)gte;
    if (textured) {
        gtl_cop2_light_tinted_texture(cache->colors, normals, count, tints);
    } else {
        gtl_cop2_light_tinted(cache->colors, normals, count, tints);
    }
#else
    copy_tints(cache->colors, tints, count, textured);
    light_cached_tints(gte, cache, normals, count);
#endif
}

// What a surface without light of its own makes of baked light, but for the colours' codes.
static inline void tint_baked(vertex_cache *cache, const gtl_color *baked, uint32_t count,
                              uint32_t tint) {
#if GTL_CONSOLE
    gtl_cop2_tint_baked(cache->colors, baked, count, tint);
#else
    const gtl_color by = gtl_color_from_word(tint);
    for (uint32_t i = 0; i < count; i++) {
        cache->colors[i] =
            (gtl_color){(uint8_t)min_i32(baked[i].r * by.r >> 7, UINT8_MAX),
                        (uint8_t)min_i32(baked[i].g * by.g >> 7, UINT8_MAX),
                        (uint8_t)min_i32(baked[i].b * by.b >> 7, UINT8_MAX), baked[i].code};
    }
#endif
}

// For a cluster with GTL_CLUSTER_SHADE_PER_POSITION.
static inline void project_and_light(gtl_gte *gte, vertex_cache *cache, const gtl_vec3 *positions,
                                     const gtl_vec3 *normals, uint32_t count, uint32_t tint) {
#if GTL_CONSOLE
    gtl_gte_write(gte, GTL_RGBC, tint);
    gtl_cop2_project_and_light(cache, positions, count, normals);
#else
    project_positions(gte, cache, positions, count);
    light_shades(gte, cache, normals, count, tint);
#endif
}

#endif
