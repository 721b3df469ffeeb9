#include "texture/encode.h"

// A key is a texel as the GPU has it, except that solid black is 0 and a hole is apart.
enum { SEMI_TRANSPARENT = 0x8000, KEY_HOLE = 0x10000, KEY_COUNT, DARKEST_BLUE = 0x0400 };

// Mean squared error, in 5-bit steps over the three channels, above which a palette shows bands.
static const double VISIBLE_ERROR = 3;

// Truncates, as the GPU does to an untextured colour.
static int key_of(rgba color) {
    if (color.a == ALPHA_HOLE) {
        return KEY_HOLE;
    }
    return color.r >> 3 | color.g >> 3 << 5 | color.b >> 3 << 10 |
           (color.a == ALPHA_HALF ? SEMI_TRANSPARENT : 0);
}

static color_point point_of(int key) {
    return (color_point){{(int16_t)(key & 31), (int16_t)(key >> 5 & 31), (int16_t)(key >> 10 & 31),
                          (int16_t)((key >> 15) * KIND_STEP)}};
}

static int key_at(color_point point) {
    return point.at[0] | point.at[1] << 5 | point.at[2] << 10 | point.at[3] / KIND_STEP << 15;
}

static uint16_t texel_of(int key, bool blended) {
    // 0000h is a hole. 8000h is solid black only while the command is not semi-transparent.
    if (key == 0) {
        return blended ? DARKEST_BLUE : SEMI_TRANSPARENT;
    }
    return key == KEY_HOLE ? 0 : (uint16_t)key;
}

// A half transparent texel is half of the picture there, so it takes half of the pass.
static uint16_t mask_of(int key) {
    enum { HALF_GREY = 16 | 16 << 5 | 16 << 10 };
    return key == KEY_HOLE ? 0 : key & SEMI_TRANSPARENT ? SEMI_TRANSPARENT | HALF_GREY : 0xFFFF;
}

// Empty unless the image has a palette and, less any unused entries at its end, it fits.
static point_palette own_palette(const image *picture, encode_options options) {
    point_palette palette = {0};
    int size = picture->palette_size, limit = options.color_limit;
    if (picture->indices && options.bits != 8) {
        int used = 0;
        for (int i = 0; i < picture->width * picture->height; i++) {
            used = MAX(used, picture->indices[i] + 1);
        }
        size = MIN(size, used <= SMALL_PALETTE_COLORS ? SMALL_PALETTE_COLORS : MAX(used, limit));
    }
    for (int i = 0; i < size && size <= limit; i++) {
        palette_add(&palette, point_of(key_of(picture->palette[i])));
    }
    return palette;
}

static point_palette chosen_palette(const int *counts, int limit) {
    color_sample *samples = ALLOCATE(color_sample, KEY_COUNT);
    int distinct = 0;
    for (int key = 0; key < KEY_COUNT; key++) {
        if (counts[key]) {
            // The root, because one texel of an atlas may colour a whole wall.
            samples[distinct++] = (color_sample){point_of(key), sqrtf((float)counts[key])};
        }
    }
    point_palette palette = quantize(samples, distinct, limit);
    free(samples);
    return palette;
}

// Finds each key's entry, and returns the sum of the squared errors.
static double match_keys(const point_palette *palette, const int *counts, uint8_t *entries) {
    double error = 0;
    for (int key = 0; key < KEY_COUNT; key++) {
        if (counts[key]) {
            entries[key] = (uint8_t)palette_nearest(palette, point_of(key));
            error += (double)counts[key] *
                     squared_distance(palette_color(palette, entries[key]), point_of(key));
        }
    }
    return error;
}

encoded_image encode_image(const image *picture, encode_options options) {
    int texel_count = picture->width * picture->height;
    int *counts = ALLOCATE(int, KEY_COUNT);
    encoded_image out = {.bits = 15, .height = picture->height};
    for (int i = 0; i < texel_count; i++) {
        counts[key_of(picture->pixels[i])]++;
        out.has_holes |= picture->pixels[i].a == ALPHA_HOLE;
        out.has_halves |= picture->pixels[i].a == ALPHA_HALF;
    }
    bool solid = !out.has_holes && !out.has_halves;
    point_palette palette = own_palette(picture, options);
    bool kept = palette.size > 0;
    if (!kept && options.bits != 15) {
        palette = chosen_palette(counts, options.color_limit);
    }
    uint8_t *entries = ALLOCATE(uint8_t, KEY_COUNT);
    double error = palette.size ? match_keys(&palette, counts, entries) / texel_count : 0;
    bool banded = options.allow_direct && !kept && solid && error > VISIBLE_ERROR;
    bool direct = options.bits ? options.bits == 15 : banded;

    if (!direct) {
        out.bits = palette.size <= SMALL_PALETTE_COLORS && options.bits != 8 ? 4 : 8;
        out.palette_size = roundup(palette.size, SMALL_PALETTE_COLORS);
        for (int i = 0; i < palette.size; i++) {
            int key = key_at(palette_color(&palette, i));
            out.palette[i] =
                texel_of(key, options.blended) | (options.addable ? SEMI_TRANSPARENT : 0);
            out.mask[i] = solid ? 0 : mask_of(key);
        }
    }
    out.width = howmany(picture->width, texels_per_pixel(out.bits));
    out.pixels = ALLOCATE(uint16_t, (out.width * out.height));
    int per_pixel = texels_per_pixel(out.bits);
    for (int i = 0; i < texel_count; i++) {
        int key = key_of(picture->pixels[i]), x = i % picture->width, y = i / picture->width;
        int entry = kept && picture->indices ? picture->indices[i] : entries[key];
        int texel = direct ? texel_of(key, options.blended) : entry;
        out.pixels[y * out.width + x / per_pixel] |= (uint16_t)(texel << x % per_pixel * out.bits);
    }
    free(counts);
    free(entries);
    return out;
}
