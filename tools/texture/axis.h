// How one UV axis of an image is laid over texels.
#ifndef TOOLS_TEXTURE_AXIS_H
#define TOOLS_TEXTURE_AXIS_H

#include "scene/scene.h"

enum { PAGE_TEXELS = 256, WINDOW_MIN_TEXELS = 8, WINDOW_MAX_TEXELS = 128 };

// Positions are in the source image's pixels, continued past its edges by the wrap mode.
typedef struct texture_axis {
    int image_size;
    texture_wrap wrap;
    bool repeats;               // through a texture window
    int used_first, used_count; // what the triangles reach
    int first, count;           // what is stored: the same, with a margin where it is reduced
    int texels;                 // that those pixels become
} texture_axis;

// Whole numbers, both included. Doubles, as a UV may be any finite float.
typedef struct cell_range {
    double low, high;
} cell_range;

// `which` is 0 for U and 1 for V; `uvs` is an array of three for each triangle.
texture_axis axis_plan(int image_size, texture_wrap wrap, const vec2s *uvs, int which);

// `texels` is a power of two if it repeats.
void axis_resize(texture_axis *axis, int texels);

// Whether every UV is from 0 to 1, give or take a hair, so that the wrap mode changes nothing.
bool stays_in_first_tile(const vec2s *uvs, int which);

// Whether a position is on a border between pixels, but for a file's rounding.
bool is_on_border(double position);

// A triangle's corners as positions. Unless the axis repeats, they move to the stored tile.
void axis_positions(const texture_axis *axis, const vec2s uvs[3], int which, double positions[3]);

// The image's column or row that shows at a position.
int axis_image_pixel(const texture_axis *axis, int position);

// The UV rule, for a grid of `cells_per_pixel`: the cells that lie between two positions. An end
// on a border does not reach the cell beyond it.
cell_range cells_between(double low, double high, double cells_per_pixel);

// The cell that each corner names under that rule.
void corner_cells(const double positions[3], double cells_per_pixel, double cells[3]);

static inline double least_of(const double values[3]) {
    double least = values[0] < values[1] ? values[0] : values[1];
    return least < values[2] ? least : values[2];
}

static inline double greatest_of(const double values[3]) {
    double greatest = values[0] > values[1] ? values[0] : values[1];
    return greatest > values[2] ? greatest : values[2];
}

static inline int clamp_to_int(double value, int low, int high) {
    return value < low ? low : value > high ? high : (int)value;
}

#endif
