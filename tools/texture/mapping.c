// From a triangle's UVs to the GPU's texel coordinates, and to what it shows.
#include <string.h>

#include "texture/detail.h"
#include "texture/texture_set.h"

// The most between neighbouring pixels within a swatch, in 255ths.
enum { SMOOTH_STEP = 3 };

// A triangle's UVs on the image that is stored.
static void stored_uvs(const placed_texture *texture, const vec2s given[3], vec2s uvs[3]) {
    if (texture->repacked) {
        repacked_uvs(texture->repacked, given, uvs);
    } else {
        memcpy(uvs, given, 3 * sizeof *uvs);
    }
}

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

static rgba source_color(const placed_texture *texture, const int pixel[2]) {
    const texture_axis *axes = texture->axes;
    int column = axis_image_pixel(&axes[0], axes[0].first + pixel[0]);
    int row = axis_image_pixel(&axes[1], axes[1].first + pixel[1]);
    return alpha_snapped(texture->source->pixels[row * texture->source->width + column],
                         texture->alpha);
}

// The largest step between neighbouring pixels, going along one axis from `start` to the far side
// of a texel.
static int sharpest_step(const placed_texture *texture, const int start[2], int which,
                         int direction, int texel) {
    const texture_axis *axis = &texture->axes[which];
    int last = direction < 0 ? texel * axis->count / axis->texels
                             : howmany((texel + 1) * axis->count, axis->texels) - 1;
    int pixel[2] = {start[0], start[1]}, sharpest = 0;
    rgba previous = source_color(texture, pixel);
    while ((last - pixel[which]) * direction > 0) {
        pixel[which] += direction;
        rgba color = source_color(texture, pixel);
        int step = color_difference(previous, color);
        sharpest = MAX(sharpest, step);
        previous = color;
    }
    return sharpest;
}

// A reduced texel can straddle two swatches. A corner on one moves a texel into its own swatch.
static int texel_off_border(const placed_texture *texture, const int pixel[2], int which,
                            int texel) {
    const texture_axis *axis = &texture->axes[which];
    for (int away = -1; away <= 1 && axis->texels < axis->count; away += 2) {
        int next = texel + away;
        if (next >= 0 && next < axis->texels &&
            sharpest_step(texture, pixel, which, -away, texel) >= SHARP_STEP &&
            sharpest_step(texture, pixel, which, away, next) <= SMOOTH_STEP) {
            return next;
        }
    }
    return texel;
}

static int stored_pixel(const texture_axis *axis, double pixel) {
    double whole_repeats = axis->repeats ? floor(pixel / axis->count) : 0;
    return clamp_to_int(pixel - whole_repeats * axis->count, 0, axis->count - 1);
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
    vec2s stored[3];
    stored_uvs(texture, uvs, stored);
    double pixels[2][3], cells[2][3];
    for (int which = 0; which < 2; which++) {
        const texture_axis *axis = &texture->axes[which];
        double positions[3];
        axis_positions(axis, stored, which, positions);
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
        const texture_axis *axes = texture->axes;
        int pixel[2] = {stored_pixel(&axes[0], pixels[0][corner]),
                        stored_pixel(&axes[1], pixels[1][corner])};
        for (int which = 0; which < 2; which++) {
            int last = axes[which].repeats ? PAGE_TEXELS - 1 : axes[which].texels - 1;
            int texel = clamp_to_int(cells[which][corner], 0, last);
            if (!axes[which].repeats) {
                texel = texture->origin[which] + texel_off_border(texture, pixel, which, texel);
            }
            texels[corner][which] = (uint8_t)texel;
        }
    }
    return true;
}

enum { SAMPLES = 96, VISIBLE_STEP = 16 }; // in 255ths, which is two of the GPU's steps

// Samples keep this far inside, clear of a neighbouring swatch.
static const double INSET = 0.04;

static vec4s color_at(const placed_texture *texture, double positions[2][3],
                      const double weights[3]) {
    int pixel[2];
    for (int which = 0; which < 2; which++) {
        double position = 0;
        for (int i = 0; i < 3; i++) {
            position += positions[which][i] * (INSET + weights[i] * (1 - 3 * INSET));
        }
        const texture_axis *axis = &texture->axes[which];
        pixel[which] = stored_pixel(axis, floor(position) - axis->first);
    }
    rgba color = source_color(texture, pixel);
    return (vec4s){{color.r, color.g, color.b, color.a}};
}

bool texture_has_detail(const placed_texture *texture, const vec2s uvs[3]) {
    vec2s stored[3];
    stored_uvs(texture, uvs, stored);
    double positions[2][3];
    for (int which = 0; which < 2; which++) {
        axis_positions(&texture->axes[which], stored, which, positions[which]);
    }
    vec4s corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = color_at(texture, positions, (double[]){i == 0, i == 1, i == 2});
    }
    for (int i = 1; i <= SAMPLES; i++) {
        // Steps by the plastic number's powers, which fall in with no pattern's period.
        double u = fmod(i * 0.7548776662, 1), v = fmod(i * 0.5698402910, 1);
        const double weights[3] = {fmin(u, v), fabs(u - v), 1 - fmax(u, v)};
        vec4s error = color_at(texture, positions, weights);
        for (int corner = 0; corner < 3; corner++) {
            error = glms_vec4_muladds(corners[corner], (float)-weights[corner], error);
        }
        if (glms_vec4_max(glms_vec4_abs(error)) > VISIBLE_STEP) {
            return true;
        }
    }
    return false;
}
