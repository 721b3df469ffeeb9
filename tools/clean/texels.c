#include "clean/texels.h"

#include <sys/param.h>

enum { FAINTEST_GLOW = 8 }; // one step of the console's colours

texel_grid texel_grid_of(const scene *world, int base, int emission) {
    const image *images[] = {base == SCENE_NONE ? NULL : &world->textures[base].picture,
                             emission == SCENE_NONE ? NULL : &world->textures[emission].picture};
    texel_grid grid = {images[0], images[1], 1, 1};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        if (images[i]) {
            grid.width = MAX(grid.width, images[i]->width);
            grid.height = MAX(grid.height, images[i]->height);
        }
    }
    return grid;
}

vec4s texel_at(const texel_grid *grid, const image *picture, int cell) {
    if (!picture) {
        return glms_vec4_one();
    }
    int x = cell % grid->width * picture->width / grid->width;
    int y = cell / grid->width * picture->height / grid->height;
    rgba texel = picture->pixels[y * picture->width + x];
    return glms_vec4_divs((vec4s){{texel.r, texel.g, texel.b, texel.a}}, 255);
}

float mix_opacity(const texture_mix *mix, float texel_alpha) {
    float alpha = mix->alpha * texel_alpha;
    if (mix->alpha_mode == ALPHA_CUTOUT) {
        return alpha < mix->alpha_cutoff ? 0 : 1;
    }
    return mix->alpha_mode == ALPHA_BLEND ? alpha : 1;
}

image mix_textures(const scene *world, const texture_mix *mix) {
    const texel_grid grid = texel_grid_of(world, mix->base, mix->emission);
    image mixed = image_create(grid.width, grid.height);
    for (int i = 0; i < grid.width * grid.height; i++) {
        vec4s base = texel_at(&grid, grid.base, i);
        vec3s emitted =
            glms_vec3_mul(mix->emission_weight, glms_vec3(texel_at(&grid, grid.emission, i)));
        vec3s sum =
            glms_vec3_clamp(glms_vec3_muladd(mix->base_weight, glms_vec3(base), emitted), 0, 1);
        vec4s texel = mix->is_overlay ? glms_vec4(glms_vec3_scale(sum, mix_opacity(mix, base.w)), 1)
                                      : glms_vec4(sum, base.w);
        texel = glms_vec4_adds(glms_vec4_scale(texel, 255), 0.5f);
        mixed.pixels[i] =
            (rgba){(uint8_t)texel.x, (uint8_t)texel.y, (uint8_t)texel.z, (uint8_t)texel.w};
    }
    return mixed;
}

// The count to the left of x and above y.
static uint32_t *sum_at(const glow_table *table, int x, int y) {
    return &table->sums[y * (table->size[0] + 1) + x];
}

glow_table glow_table_of(const image *picture) {
    glow_table table = {{picture->width, picture->height},
                        ALLOCATE(uint32_t, ((picture->width + 1) * (picture->height + 1)))};
    for (int y = 0; y < picture->height; y++) {
        uint32_t in_row = 0;
        for (int x = 0; x < picture->width; x++) {
            rgba texel = picture->pixels[y * picture->width + x];
            in_row += (texel.r | texel.g | texel.b) >= FAINTEST_GLOW;
            *sum_at(&table, x + 1, y + 1) = *sum_at(&table, x + 1, y) + in_row;
        }
    }
    return table;
}

// The end is excluded.
typedef struct texel_span {
    int start, end;
} texel_span;

// A range that runs into the next repeat counts as the whole axis.
static texel_span span_of(float low, float high, texture_wrap wrap, int size) {
    float repeat = wrap == WRAP_CLAMP ? 0 : floorf(low);
    if (wrap != WRAP_CLAMP && high - repeat > 1) {
        return (texel_span){0, size};
    }
    bool flipped = wrap == WRAP_MIRROR && fmodf(repeat, 2) != 0;
    float from = glm_clamp_zo(flipped ? repeat + 1 - high : low - repeat);
    float to = glm_clamp_zo(flipped ? repeat + 1 - low : high - repeat);
    int start = MIN((int)(from * (float)size), size - 1);
    return (texel_span){start, MAX((int)ceilf(to * (float)size), start + 1)};
}

bool glows_within(const glow_table *table, const texture_wrap wrap[2], const vec2s uvs[3]) {
    vec2s low = glms_vec2_minv(uvs[0], glms_vec2_minv(uvs[1], uvs[2]));
    vec2s high = glms_vec2_maxv(uvs[0], glms_vec2_maxv(uvs[1], uvs[2]));
    texel_span x = span_of(low.x, high.x, wrap[0], table->size[0]);
    texel_span y = span_of(low.y, high.y, wrap[1], table->size[1]);
    return *sum_at(table, x.end, y.end) - *sum_at(table, x.start, y.end) >
           *sum_at(table, x.end, y.start) - *sum_at(table, x.start, y.start);
}
