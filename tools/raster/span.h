// Shades, textures and blends the rows of one triangle or rectangle.
#ifndef TOOLS_RASTER_SPAN_H
#define TOOLS_RASTER_SPAN_H

#include "raster/state.h"

enum { RED, GREEN, BLUE, TEXTURE_U, TEXTURE_V, ATTRIBUTE_COUNT };
enum { FRACTION_BITS = 12, ATTRIBUTE_ONE = 1 << FRACTION_BITS };

// An attribute at (x, y) is origin + x * per_x + y * per_y. Its whole part wraps at 8 bits.
typedef struct raster_plane {
    uint32_t origin, per_x, per_y;
} raster_plane;

// Inside the drawing area and not empty. `x` and `y` place it on the planes, so they differ from
// its place in VRAM where coordinates have wrapped.
typedef struct raster_span {
    int16_t x, y, length;
} raster_span;

typedef struct raster_shape {
    uint32_t command; // its first word
    uint32_t palette; // the CLUT attribute
    bool gouraud, dither;
    raster_plane planes[ATTRIBUTE_COUNT];
    int span_count;
    raster_span spans[RASTER_HEIGHT]; // no shape has more than 511 rows
} raster_shape;

// Adds what the drawing area leaves of the pixels from `left` up to `right` in row `y`.
static inline void raster_add_span(const raster_gpu *gpu, raster_shape *shape, int left, int right,
                                   int y) {
    int wrap = signed_11_bits((uint32_t)left) - left;
    int row = signed_11_bits((uint32_t)y);
    left = left + wrap < gpu->left ? gpu->left - wrap : left;
    right = right + wrap > gpu->right ? gpu->right + 1 - wrap : right;
    shape->spans[shape->span_count] =
        (raster_span){(int16_t)left, (int16_t)y, (int16_t)(right - left)};
    shape->span_count += (left < right) & (row >= gpu->top) & (row <= gpu->bottom);
}

void raster_draw_spans(raster_gpu *gpu, const raster_shape *shape);

#endif
