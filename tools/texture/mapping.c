// From a triangle's UVs to the GPU's texel coordinates.
#include "texture/texture_set.h"

// In 255ths. Colours this close differ by one of the GPU's steps at most.
enum { SAME_SWATCH = 6, SMOOTH_STEP = 3 };

// Clamping its corners is right for a triangle within the stored part, or wholly past an edge.
static bool runs_over_clamped_edge(const texture_axis *axis, const double positions[3]) {
    if (axis->wrap != WRAP_CLAMP) {
        return false;
    }
    double low = least_of(positions), high = greatest_of(positions);
    int end = axis->first + axis->count;
    return (axis->first < 0 && low < axis->first - 1 && high > 1) ||
           (end > axis->image_size && high > end + 1 && low < axis->image_size - 1);
}

static rgba source_color(const placed_texture *texture, int x, int y) {
    const texture_axis *axes = texture->axes;
    int column = axis_image_pixel(&axes[0], axes[0].first + x);
    int row = axis_image_pixel(&axes[1], axes[1].first + y);
    return alpha_snapped(texture->source->pixels[row * texture->source->width + column],
                         texture->alpha);
}

// A reduced texel can straddle two swatches. A corner on one moves to the neighbouring texel that
// has the corner's own colour, if the image runs on smoothly that way.
static void step_off_border(const placed_texture *texture, const int pixel[2], int texel[2]) {
    static const int steps[8][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                    {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const image *texels = &texture->resampled;
    int from_x = texel[0], from_y = texel[1];
    rgba wanted = source_color(texture, pixel[0], pixel[1]);
    if (color_difference(texels->pixels[from_y * texels->width + from_x], wanted) <= SAME_SWATCH) {
        return;
    }
    int best = SAME_SWATCH + 1;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        int dx = steps[i][0], dy = steps[i][1], x = from_x + dx, y = from_y + dy;
        if ((dx && texture->axes[0].repeats) || (dy && texture->axes[1].repeats) || x < 0 ||
            y < 0 || x >= texels->width || y >= texels->height) {
            continue;
        }
        int difference = color_difference(texels->pixels[y * texels->width + x], wanted);
        rgba onward = source_color(texture, pixel[0] + dx, pixel[1] + dy);
        if (difference < best && color_difference(onward, wanted) <= SMOOTH_STEP) {
            best = difference;
            texel[0] = x;
            texel[1] = y;
        }
    }
}

static int stored_cell(double cell, int count, bool repeats) {
    return clamp_to_int(repeats ? cell - floor(cell / count) * count : cell, 0, count - 1);
}

// Shifts by whole pages if that is enough, because neighbours then get the same shift.
static bool shift_into_page(double cells[3], int period) {
    double low = least_of(cells), high = greatest_of(cells);
    double shift = floor(low / PAGE_TEXELS) * PAGE_TEXELS;
    if (high - shift >= PAGE_TEXELS) {
        shift = floor(low / period) * period;
    }
    for (int corner = 0; corner < 3; corner++) {
        cells[corner] -= shift;
    }
    return high - shift < PAGE_TEXELS;
}

bool texture_map_triangle(const placed_texture *texture, const vec2s uvs[3], uint8_t texels[3][2]) {
    double pixels[2][3], cells[2][3];
    for (int which = 0; which < 2; which++) {
        const texture_axis *axis = &texture->axes[which];
        double positions[3];
        axis_positions(axis, uvs, which, positions);
        if (runs_over_clamped_edge(axis, positions)) {
            return false;
        }
        for (int corner = 0; corner < 3; corner++) {
            positions[corner] -= axis->first;
        }
        corner_cells(positions, 1, pixels[which]);
        corner_cells(positions, (double)axis->texels / axis->count, cells[which]);
        if (axis->repeats && !shift_into_page(cells[which], axis->texels)) {
            return false;
        }
    }
    for (int corner = 0; corner < 3; corner++) {
        int pixel[2], texel[2];
        for (int which = 0; which < 2; which++) {
            const texture_axis *axis = &texture->axes[which];
            pixel[which] = stored_cell(pixels[which][corner], axis->count, axis->repeats);
            texel[which] = stored_cell(cells[which][corner], axis->texels, axis->repeats);
        }
        step_off_border(texture, pixel, texel);
        for (int which = 0; which < 2; which++) {
            texels[corner][which] = texture->axes[which].repeats
                                        ? (uint8_t)cells[which][corner]
                                        : (uint8_t)(texture->origin[which] + texel[which]);
        }
    }
    return true;
}
