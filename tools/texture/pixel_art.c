#include "texture/pixel_art.h"

#include "texture/coverage.h"
#include "texture/detail.h"

enum {
    CACHED_TEXELS = 64, // a side of what the GPU's texture cache holds at 4 bits
    LARGEST_FACTOR = 8,
    FEW_PIXELS = 16, // across a face; up to this many are taken for pixel art without being told
    TINY_IMAGE = 32, // pixels a side
};

typedef struct island_place {
    pixel_rect area; // within what is stored, and no larger than the image
    int size[2];
    bool on_borders; // between pixels, on all four sides
} island_place;

static island_place place_island(const texture_axis axes[2], uv_island island) {
    island_place place = {.on_borders = true};
    for (int which = 0; which < 2; which++) {
        const texture_axis *axis = &axes[which];
        double positions[3];
        axis_positions(axis, (vec2s[]){island.low, island.high, island.high}, which, positions);
        place.on_borders &= is_on_border(positions[0]) && is_on_border(positions[1]);
        cell_range pixels = cells_between(least_of(positions), greatest_of(positions), 1);
        int size =
            clamp_to_int(pixels.high - pixels.low + 1, 1, MIN(axis->image_size, axis->count));
        double first =
            pixels.low - (axis->repeats ? floor(pixels.low / axis->count) * axis->count : 0);
        place.area.first[which] =
            clamp_to_int(first, axis->first, axis->first + axis->count - size);
        place.area.end[which] = place.area.first[which] + size;
        place.size[which] = size;
    }
    return place;
}

typedef struct island_survey {
    int longest[2];                  // pixels across an island that shows detail
    size_t detailed, cut_on_borders; // of those, as pixel art is mapped
} island_survey;

// Counts none if one has pixels enough as it is.
static island_survey survey_islands(const texture_request *request, const texture_axis axes[2]) {
    island_survey survey = {0};
    for (size_t i = 0; i < arrlenu(request->islands); i++) {
        island_place place = place_island(axes, request->islands[i]);
        if (MAX(place.size[0], place.size[1]) >= CACHED_TEXELS) {
            return survey;
        }
    }
    bool *seen = coverage_of(axes, request->uvs);
    for (size_t i = 0; i < arrlenu(request->islands); i++) {
        island_place place = place_island(axes, request->islands[i]);
        if (shows_detail(request, axes, seen, place.area)) {
            survey.longest[0] = MAX(survey.longest[0], place.size[0]);
            survey.longest[1] = MAX(survey.longest[1], place.size[1]);
            survey.detailed++;
            survey.cut_on_borders += place.on_borders;
        }
    }
    free(seen);
    return survey;
}

static bool looks_like_pixel_art(const island_survey *survey, const texture_axis axes[2]) {
    return MIN(survey->longest[0], survey->longest[1]) <= FEW_PIXELS &&
           (2 * survey->cut_on_borders > survey->detailed ||
            MAX(axes[0].image_size, axes[1].image_size) <= TINY_IMAGE);
}

// In texels, along a repeating axis.
static double longest_triangle(const texture_axis *axis, const vec2s *uvs, int which) {
    double longest = 0;
    for (size_t i = 0; i < arrlenu(uvs); i += 3) {
        double positions[3];
        axis_positions(axis, &uvs[i], which, positions);
        longest = MAX(longest, greatest_of(positions) - least_of(positions));
    }
    return longest * axis->texels / axis->count;
}

void pixel_art_enlargement(const texture_request *request, const texture_axis axes[2],
                           int factors[2]) {
    island_survey survey = survey_islands(request, axes);
    bool is_pixel_art = request->nearest || looks_like_pixel_art(&survey, axes);
    for (int which = 0; which < 2; which++) {
        const texture_axis *axis = &axes[which];
        int *factor = &factors[which];
        *factor = 1;
        if (!is_pixel_art || survey.longest[which] < 2) {
            continue;
        }
        // A repeating axis grows only while no triangle would have to be split for it.
        double repeated = axis->repeats ? longest_triangle(axis, request->uvs, which) : 0;
        int own_factor = MAX(axis->texels / axis->count, 1);
        while (2 * *factor * own_factor <= LARGEST_FACTOR &&
               2 * *factor * own_factor * survey.longest[which] <= CACHED_TEXELS &&
               2 * *factor * repeated <= WINDOW_MAX_TEXELS) {
            *factor *= 2;
        }
    }
}
