// Works on eight pixels at a time, in the compiler's portable vectors.
#include "raster/span.h"

#include <string.h>

// Each caller passes constants, and gets a loop without the other cases in it.
#define SPECIALISED static inline __attribute__((always_inline))

typedef int16_t block __attribute__((vector_size(BLOCK_PIXELS * sizeof(int16_t))));
typedef uint16_t unsigned_block __attribute__((vector_size(sizeof(block))));

typedef enum texture_depth { TEXTURE_4, TEXTURE_8, TEXTURE_15, TEXTURE_NONE } texture_depth;
typedef enum blend_mode { AVERAGE, ADD, SUBTRACT, ADD_QUARTER } blend_mode;

static const block LANES = {0, 1, 2, 3, 4, 5, 6, 7};

// Each row repeats, so that a block can be read from any of its first four columns.
static const int16_t DITHER[2][4][4 + BLOCK_PIXELS] = {
    {{0}},
    {{-4, 0, -3, 1, -4, 0, -3, 1, -4, 0, -3, 1},
     {2, -2, 3, -1, 2, -2, 3, -1, 2, -2, 3, -1},
     {-3, 1, -4, 0, -3, 1, -4, 0, -3, 1, -4, 0},
     {3, -1, 2, -2, 3, -1, 2, -2, 3, -1, 2, -2}},
};

// An attribute's rise across a block, split so that both parts fit 16-bit lanes.
typedef struct ramp {
    unsigned_block whole, fraction;
} ramp;

typedef struct sampler {
    const uint16_t *page_row, *palette_row;
    uint32_t palette_x;
    block page_x, keep_u, keep_v, force_u, force_v;
} sampler;

SPECIALISED block splat(uint32_t value) {
    return (block){0} + (int16_t)value;
}

SPECIALISED block load(const void *from) {
    block value;
    memcpy(&value, from, sizeof value);
    return value;
}

SPECIALISED block choose(block condition, block if_set, block if_clear) {
    return (condition & if_set) | (~condition & if_clear);
}

// Compilers turn this loop into one minimum and one maximum instruction.
SPECIALISED block clamp_to_5_bits(block value) {
    block clamped;
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        int16_t positive = (int16_t)(value[i] < 0 ? 0 : value[i]);
        clamped[i] = (int16_t)(positive > 31 ? 31 : positive);
    }
    return clamped;
}

SPECIALISED ramp ramp_of(uint32_t per_x) {
    unsigned_block lanes = (unsigned_block)LANES;
    return (ramp){lanes * (uint16_t)(per_x >> FRACTION_BITS),
                  lanes * (uint16_t)(per_x % ATTRIBUTE_ONE)};
}

SPECIALISED block interpolate(const raster_plane *plane, ramp rise, int x, int y) {
    uint32_t first = plane->origin + (uint32_t)x * plane->per_x + (uint32_t)y * plane->per_y;
    unsigned_block carry = (rise.fraction + (uint16_t)(first % ATTRIBUTE_ONE)) >> FRACTION_BITS;
    return (block)(rise.whole + (uint16_t)(first >> FRACTION_BITS) + carry) & 0xFF;
}

SPECIALISED sampler sampler_of(const raster_gpu *gpu, uint32_t palette) {
    uint32_t mask_u = (gpu->window & 31) * 8, mask_v = (gpu->window >> 5 & 31) * 8;
    return (sampler){
        .page_row = gpu->vram + (gpu->mode >> 4 & 1) * 256 * RASTER_WIDTH,
        .palette_row = gpu->vram + (palette >> 6) % RASTER_HEIGHT * RASTER_WIDTH,
        .palette_x = (palette & 63) * 16,
        .page_x = splat((gpu->mode & 15) * 64),
        .keep_u = splat(~mask_u),
        .keep_v = splat(~mask_v),
        .force_u = splat((gpu->window >> 10) * 8 & mask_u),
        .force_v = splat((gpu->window >> 15) * 8 & mask_v),
    };
}

SPECIALISED block sample(const sampler *texture, texture_depth depth, block u, block v) {
    u = (u & texture->keep_u) | texture->force_u;
    v = (v & texture->keep_v) | texture->force_v;
    block column = (texture->page_x + (u >> (TEXTURE_15 - (int)depth))) & (RASTER_WIDTH - 1);
    block texels = {0};
#pragma GCC unroll 8
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        texels[i] = (int16_t)texture->page_row[(uint16_t)v[i] * RASTER_WIDTH + (uint16_t)column[i]];
    }
    if (depth == TEXTURE_15) {
        return texels;
    }
    texels = choose((u & (depth == TEXTURE_4 ? splat(2) : splat(1))) == 0, texels, texels >> 8);
    block index =
        depth == TEXTURE_4 ? choose((u & 1) == 0, texels, texels >> 4) & 15 : texels & 255;
    column = (index + splat(texture->palette_x)) & (RASTER_WIDTH - 1);
#pragma GCC unroll 8
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        texels[i] = (int16_t)texture->palette_row[(uint16_t)column[i]];
    }
    return texels;
}

SPECIALISED block blend(blend_mode mode, block back, block front) {
    switch (mode) {
    case AVERAGE:
        return (back + front) >> 1;
    case ADD:
        return clamp_to_5_bits(back + front);
    case SUBTRACT:
        return clamp_to_5_bits(back - front);
    default:
        return clamp_to_5_bits(back + (front >> 2));
    }
}

SPECIALISED void draw(raster_gpu *gpu, const raster_shape *shape, texture_depth depth, bool gouraud,
                      bool blended) {
    bool textured = depth != TEXTURE_NONE;
    const raster_plane *planes = shape->planes;
    sampler texture = sampler_of(gpu, shape->palette);
    blend_mode mode = gpu->mode >> 5 & 3;
    block set_mask = splat(gpu->set_mask), check_mask = splat(gpu->check_mask);
    ramp ramps[ATTRIBUTE_COUNT];
    block flat[ATTRIBUTE_COUNT];
#pragma GCC unroll 5
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        ramps[i] = ramp_of(planes[i].per_x);
        flat[i] = splat(planes[i].origin >> FRACTION_BITS);
    }

    for (int s = 0; s < shape->span_count; s++) {
        int x = shape->spans[s].x, y = shape->spans[s].y, length = shape->spans[s].length;
        uint16_t *pixels =
            &gpu->vram[(y & (RASTER_HEIGHT - 1)) * RASTER_WIDTH + (x & (RASTER_WIDTH - 1))];
        block dither = load(&DITHER[shape->dither][y & 3][x & 3]);
        for (; length > 0; length -= BLOCK_PIXELS, x += BLOCK_PIXELS, pixels += BLOCK_PIXELS) {
            block back = load(pixels), texels = {0};
            block drawn = (LANES < (int16_t)length) & ((back & check_mask) == 0);
            if (textured) {
                texels =
                    sample(&texture, depth, interpolate(&planes[TEXTURE_U], ramps[TEXTURE_U], x, y),
                           interpolate(&planes[TEXTURE_V], ramps[TEXTURE_V], x, y));
                drawn &= texels != 0;
            }
            block front = set_mask | (texels & splat(MASK_BIT));
#pragma GCC unroll 3
            for (int i = RED; i <= BLUE; i++) {
                block value = gouraud ? interpolate(&planes[i], ramps[i], x, y) : flat[i];
                if (textured) {
                    value = (texels >> 5 * i & 31) * value >> 4;
                }
                value = clamp_to_5_bits((value + dither) >> 3);
                if (blended) {
                    block mixed = blend(mode, back >> 5 * i & 31, value);
                    value = textured ? choose(texels < 0, mixed, value) : mixed;
                }
                front |= value << 5 * i;
            }
            front = choose(drawn, front, back);
            memcpy(pixels, &front, sizeof front);
        }
    }
}

SPECIALISED void draw_at_depth(raster_gpu *gpu, const raster_shape *shape, texture_depth depth) {
    bool blended = shape->command & COMMAND_BLENDED;
    if (shape->gouraud && blended) {
        draw(gpu, shape, depth, true, true);
    } else if (shape->gouraud) {
        draw(gpu, shape, depth, true, false);
    } else if (blended) {
        draw(gpu, shape, depth, false, true);
    } else {
        draw(gpu, shape, depth, false, false);
    }
}

void raster_draw_spans(raster_gpu *gpu, const raster_shape *shape) {
    uint32_t depth = gpu->mode >> 7 & 3;
    if (!(shape->command & COMMAND_TEXTURED)) {
        draw_at_depth(gpu, shape, TEXTURE_NONE);
    } else if (depth == TEXTURE_4) {
        draw_at_depth(gpu, shape, TEXTURE_4);
    } else if (depth == TEXTURE_8) {
        draw_at_depth(gpu, shape, TEXTURE_8);
    } else {
        draw_at_depth(gpu, shape, TEXTURE_15);
    }
}
