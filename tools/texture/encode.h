// Turns an image into the GPU's texels and palette, wherever they will be placed.
#ifndef TOOLS_TEXTURE_ENCODE_H
#define TOOLS_TEXTURE_ENCODE_H

#include "image/quantize.h"
#include "texture/alpha.h"

enum { SMALL_PALETTE_COLORS = 16 };

typedef struct encode_options {
    int color_limit;   // 16 to 256
    bool allow_direct; // 15-bit texels, if no palette comes close
    bool blended;      // drawn by semi-transparent commands
    bool addable;      // every colour of the palette has its top bit, which opaque commands ignore
    int bits;          // 4 (with a limit of 16 colours), 8 or 15; or 0 for the fewest that serve
} encode_options;

typedef struct encoded_image {
    int bits;          // a texel: 4, 8 or 15
    int width, height; // in VRAM's pixels
    uint16_t *pixels;  // released with free()
    int palette_size;  // a multiple of 16, and 0 at 15 bits
    uint16_t palette[PALETTE_MAX_COLORS];
    bool has_holes, has_halves;        // texels that are not solid
    uint16_t mask[PALETTE_MAX_COLORS]; // with either: how much of an added pass each entry takes
} encoded_image;

// The picture's alpha is already snapped. Unless the bits are given, an image that is not all
// solid always gets a palette.
encoded_image encode_image(const image *picture, encode_options options);

static inline int texels_per_pixel(int bits) {
    return 16 / bits;
}

#endif
