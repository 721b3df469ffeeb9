// A base and an emission texture read together, and where an image is not black.
#ifndef TOOLS_CLEAN_TEXELS_H
#define TOOLS_CLEAN_TEXELS_H

#include "scene/scene.h"

// As fine as the finer image, along each axis. A missing image is null.
typedef struct texel_grid {
    const image *base, *emission;
    int width, height;
} texel_grid;

texel_grid texel_grid_of(const scene *world, int base, int emission);

// The texel under one of the grid's cells, counted along its rows. White for a null image.
vec4s texel_at(const texel_grid *grid, const image *picture, int cell);

// Two textures, each times a colour, added. It has no padding, so that its bytes can be compared.
typedef struct texture_mix {
    int base, emission; // or SCENE_NONE
    vec3s base_weight, emission_weight;
    alpha_mode alpha_mode; // of the base, whose alpha the mix takes
    float alpha, alpha_cutoff;
    int is_overlay; // then that alpha darkens the colour instead, and the mix is opaque
} texture_mix;

image mix_textures(const scene *world, const texture_mix *mix);

// How much of the surface shows where the base texture has this alpha.
float mix_opacity(const texture_mix *mix, float texel_alpha);

// A summed-area table of the texels that are not black on the console.
typedef struct glow_table {
    int size[2];
    uint32_t *sums; // released with free()
} glow_table;

glow_table glow_table_of(const image *picture);

// Whether any such texel lies in the box round a triangle's UVs.
bool glows_within(const glow_table *table, const texture_wrap wrap[2], const vec2s uvs[3]);

#endif
