#include "texture/axis.h"

#include <sys/param.h>

// In tiles. A triangle that passes the image's edge by less is clamped instead of repeated.
static const double HAIR = 1.0 / 128;

// In pixels. Files round their UVs, so a position this near a border is on it.
static const double BORDER_TOLERANCE = 1.0 / 16;

cell_range cells_between(double low, double high, double cells_per_pixel) {
    double first = floor((low + BORDER_TOLERANCE) * cells_per_pixel);
    double last = ceil((high - BORDER_TOLERANCE) * cells_per_pixel) - 1;
    return (cell_range){first, MAX(first, last)};
}

bool is_on_border(double position) {
    return fabs(position - round(position)) <= BORDER_TOLERANCE;
}

bool stays_in_first_tile(const vec2s *uvs, int which) {
    for (size_t i = 0; i < arrlenu(uvs); i++) {
        if (uvs[i].raw[which] < -HAIR || uvs[i].raw[which] > 1 + HAIR) {
            return false;
        }
    }
    return true;
}

void corner_cells(const double positions[3], double cells_per_pixel, double cells[3]) {
    double last = cells_between(least_of(positions), greatest_of(positions), cells_per_pixel).high;
    for (int corner = 0; corner < 3; corner++) {
        double cell = floor((positions[corner] + BORDER_TOLERANCE) * cells_per_pixel);
        cells[corner] = MIN(cell, last);
    }
}

static void read_corners(const vec2s uvs[3], int which, double corners[3]) {
    for (int corner = 0; corner < 3; corner++) {
        corners[corner] = uvs[corner].raw[which];
    }
}

static double middle_of(const double corners[3]) {
    return (least_of(corners) + greatest_of(corners)) / 2;
}

static void move_to_first_tile(texture_wrap wrap, double tile, double corners[3]) {
    bool flipped = wrap == WRAP_MIRROR && fmod(tile, 2) != 0;
    for (int corner = 0; corner < 3; corner++) {
        corners[corner] = flipped ? 1 - (corners[corner] - tile) : corners[corner] - tile;
    }
}

void axis_positions(const texture_axis *axis, const vec2s uvs[3], int which, double positions[3]) {
    read_corners(uvs, which, positions);
    if (!axis->repeats && axis->wrap != WRAP_CLAMP) {
        // The tile that brings it nearest to what is stored, so that a piece which lies wholly in
        // the overshoot stays with its triangle.
        double stored_middle = (axis->used_first + axis->used_count / 2.0) / axis->image_size;
        double middle = middle_of(positions);
        double tile =
            axis->wrap == WRAP_MIRROR ? floor(middle) : ceil(middle - stored_middle - 0.5);
        move_to_first_tile(axis->wrap, tile, positions);
    }
    for (int corner = 0; corner < 3; corner++) {
        positions[corner] *= axis->image_size;
    }
}

int axis_image_pixel(const texture_axis *axis, int position) {
    if (axis->repeats && position >= axis->image_size) {
        return 2 * axis->image_size - 1 - position;
    }
    return clamp_to_int(position, 0, axis->image_size - 1);
}

void axis_resize(texture_axis *axis, int texels) {
    axis->texels = texels;
    axis->first = axis->used_first;
    axis->count = axis->used_count;
    if (axis->repeats || texels >= axis->used_count) {
        return;
    }
    // Room for a corner to step away from a border that falls inside the outermost texel.
    int margin = 2 * howmany(axis->used_count, texels);
    int end = axis->used_first + axis->used_count;
    axis->first = MIN(axis->used_first, MAX(axis->used_first - margin, 0));
    axis->count = MAX(end, MIN(end + margin, axis->image_size)) - axis->first;
}

typedef struct axis_usage {
    cell_range pixels; // with each triangle moved to the first tile, unless it is clamped
    bool crosses_tiles, in_several_tiles;
} axis_usage;

static axis_usage measure_usage(int image_size, texture_wrap wrap, const vec2s *uvs, int which) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < arrlenu(uvs); i++) {
        low = MIN(low, uvs[i].raw[which]);
        high = MAX(high, uvs[i].raw[which]);
    }
    double only_tile = low >= -HAIR && high <= 1 + HAIR ? 0 : floor((low + high) / 2);
    axis_usage usage = {
        .pixels = {INFINITY, -INFINITY},
        .in_several_tiles = low < only_tile - HAIR || high > only_tile + 1 + HAIR,
    };
    for (size_t i = 0; i < arrlenu(uvs); i += 3) {
        double corners[3];
        read_corners(&uvs[i], which, corners);
        if (wrap != WRAP_CLAMP) {
            double tile = usage.in_several_tiles ? floor(middle_of(corners)) : only_tile;
            move_to_first_tile(wrap, tile, corners);
        }
        double least = least_of(corners), greatest = greatest_of(corners);
        usage.crosses_tiles |= least < -HAIR || greatest > 1 + HAIR;
        cell_range pixels = cells_between(least * image_size, greatest * image_size, 1);
        usage.pixels.low = MIN(usage.pixels.low, pixels.low);
        usage.pixels.high = MAX(usage.pixels.high, pixels.high);
    }
    return usage;
}

texture_axis axis_plan(int image_size, texture_wrap wrap, const vec2s *uvs, int which) {
    texture_axis axis = {.image_size = image_size, .wrap = wrap, .used_count = image_size};
    if (arrlen(uvs) > 0) {
        axis_usage usage = measure_usage(image_size, wrap, uvs, which);
        bool fills_tile = usage.pixels.low <= 0 && usage.pixels.high >= image_size - 1;
        axis.repeats =
            wrap != WRAP_CLAMP && (usage.crosses_tiles || (usage.in_several_tiles && fills_tile));
        if (!axis.repeats) {
            // The GPU cannot clamp. Copies of the edge let it draw a triangle that crosses it.
            int padding = wrap == WRAP_CLAMP && usage.crosses_tiles
                              ? MAX(image_size / 8, (PAGE_TEXELS - image_size) / 2)
                              : 0;
            int last = image_size - 1;
            axis.used_first = clamp_to_int(usage.pixels.low, -padding, last);
            axis.used_count =
                clamp_to_int(usage.pixels.high, 0, last + padding) + 1 - axis.used_first;
        }
    }
    int texels = MIN(axis.used_count, PAGE_TEXELS);
    if (axis.repeats) {
        axis.used_count *= wrap == WRAP_MIRROR ? 2 : 1;
        texels = WINDOW_MIN_TEXELS;
        while (texels < MIN(axis.used_count, WINDOW_MAX_TEXELS)) {
            texels *= 2;
        }
    }
    axis_resize(&axis, texels);
    return axis;
}
