// Splits the group with the most error at its mean until there are enough, then refines by k-means.
#include "image/quantize.h"

#include <limits.h>
#include <math.h>

enum { REFINE_PASSES = 3, KIND_AXIS = 3 };

typedef struct moments {
    double weight, sum[POINT_AXES], squares[POINT_AXES];
} moments;

typedef struct group {
    color_sample *samples;
    int count, widest_axis;
    moments totals;
    double error;
} group;

void palette_add(point_palette *palette, color_point color) {
    for (int axis = 0; axis < POINT_AXES; axis++) {
        palette->at[axis][palette->size] = color.at[axis];
    }
    palette->size++;
}

color_point palette_color(const point_palette *palette, int index) {
    color_point color;
    for (int axis = 0; axis < POINT_AXES; axis++) {
        color.at[axis] = palette->at[axis][index];
    }
    return color;
}

int squared_distance(color_point a, color_point b) {
    int16_t sum = 0;
    for (int axis = 0; axis < POINT_AXES; axis++) {
        int16_t step = (int16_t)(a.at[axis] - b.at[axis]);
        sum = (int16_t)(sum + step * step);
    }
    return sum;
}

int palette_nearest(const point_palette *palette, color_point color) {
    int best = INT_MAX;
    for (int i = 0; i < palette->size; i++) {
        int ranked = squared_distance(palette_color(palette, i), color) * PALETTE_MAX_COLORS + i;
        best = ranked < best ? ranked : best;
    }
    return best % PALETTE_MAX_COLORS;
}

static void add_sample(moments *totals, color_sample sample) {
    totals->weight += sample.weight;
    for (int axis = 0; axis < POINT_AXES; axis++) {
        double value = sample.color.at[axis];
        totals->sum[axis] += sample.weight * value;
        totals->squares[axis] += sample.weight * value * value;
    }
}

static color_point mean_color(const moments *totals) {
    color_point mean;
    for (int axis = 0; axis < POINT_AXES; axis++) {
        mean.at[axis] = (int16_t)lround(totals->sum[axis] / totals->weight);
    }
    return mean;
}

static group group_of(color_sample *samples, int count) {
    group made = {.samples = samples, .count = count};
    for (int i = 0; i < count; i++) {
        add_sample(&made.totals, samples[i]);
    }
    double widest = 0;
    for (int axis = 0; axis < POINT_AXES && count > 1; axis++) {
        double sum = made.totals.sum[axis];
        double spread = made.totals.squares[axis] - sum * sum / made.totals.weight;
        if (axis == KIND_AXIS) {
            spread = spread > 1 ? INFINITY : 0;
        }
        made.error += spread;
        if (spread > widest) {
            widest = spread;
            made.widest_axis = axis;
        }
    }
    return made;
}

// Keeps the lower part, and returns the upper.
static group split(group *whole) {
    int axis = whole->widest_axis, lower = 0, count = whole->count;
    double mean = whole->totals.sum[axis] / whole->totals.weight;
    color_sample *samples = whole->samples;
    for (int i = 0; i < count; i++) {
        color_sample sample = samples[i];
        if (sample.color.at[axis] < mean) {
            samples[i] = samples[lower];
            samples[lower++] = sample;
        }
    }
    *whole = group_of(samples, lower);
    return group_of(samples + lower, count - lower);
}

static point_palette refined(const point_palette *palette, const color_sample *samples, int count) {
    moments totals[PALETTE_MAX_COLORS] = {0};
    for (int i = 0; i < count; i++) {
        add_sample(&totals[palette_nearest(palette, samples[i].color)], samples[i]);
    }
    point_palette better = {0};
    for (int i = 0; i < palette->size; i++) {
        if (totals[i].weight > 0) {
            palette_add(&better, mean_color(&totals[i]));
        }
    }
    return better;
}

point_palette quantize(color_sample *samples, int count, int limit) {
    point_palette palette = {0};
    if (count <= limit) {
        for (int i = 0; i < count; i++) {
            palette_add(&palette, samples[i].color);
        }
        return palette;
    }
    group groups[PALETTE_MAX_COLORS];
    groups[0] = group_of(samples, count);
    for (int made = 1; made < limit; made++) {
        group *worst = &groups[0];
        for (int i = 1; i < made; i++) {
            worst = groups[i].error > worst->error ? &groups[i] : worst;
        }
        groups[made] = split(worst);
    }
    for (int i = 0; i < limit; i++) {
        palette_add(&palette, mean_color(&groups[i].totals));
    }
    for (int pass = 0; pass < REFINE_PASSES; pass++) {
        palette = refined(&palette, samples, count);
    }
    return palette;
}
