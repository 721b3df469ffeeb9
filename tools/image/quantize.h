// Chooses a palette for a set of the GPU's colours.
#ifndef TOOLS_IMAGE_QUANTIZE_H
#define TOOLS_IMAGE_QUANTIZE_H

#include <stdint.h>

enum { PALETTE_MAX_COLORS = 256 };

// Red, green and blue from 0 to 31, then the kind of texel: 0 solid, KIND_STEP half transparent,
// twice that a hole. Kinds lie further apart than any two colours, so they never mix.
enum { POINT_AXES = 4, KIND_STEP = 64 };
typedef struct color_point {
    int16_t at[POINT_AXES];
} color_point;

typedef struct color_sample {
    color_point color;
    float weight;
} color_sample;

// Stored by axis, for a search that the compiler vectorises.
typedef struct point_palette {
    int size;
    int16_t at[POINT_AXES][PALETTE_MAX_COLORS];
} point_palette;

// At most `limit` (3 or more) colours, and exact where that is enough. The samples are distinct,
// and are left in another order.
point_palette quantize(color_sample *samples, int count, int limit);

void palette_add(point_palette *palette, color_point color);
color_point palette_color(const point_palette *palette, int index);

// The first of the nearest entries.
int palette_nearest(const point_palette *palette, color_point color);

int squared_distance(color_point a, color_point b);

#endif
