#include "texture/coverage.h"

#include <string.h>
#include <sys/param.h>

typedef struct mask {
    int width, height;
    bool *flags;
} mask;

// The columns that the triangle reaches between two heights.
static cell_range columns_between(const double x[3], const double y[3], double top, double bottom) {
    double left = INFINITY, right = -INFINITY;
    for (int from = 0; from < 3; from++) {
        int to = (from + 1) % 3;
        if (MAX(y[from], y[to]) < top || MIN(y[from], y[to]) > bottom) {
            continue;
        }
        double start = x[from], end = x[to];
        if (y[from] != y[to]) {
            double slope = (x[to] - x[from]) / (y[to] - y[from]);
            start += slope * (MIN(MAX(y[from], top), bottom) - y[from]);
            end += slope * (MIN(MAX(y[to], top), bottom) - y[to]);
        }
        left = MIN(left, MIN(start, end));
        right = MAX(right, MAX(start, end));
    }
    return cells_between(left, right, 1);
}

static void cover_triangle(mask *seen, const double x[3], const double y[3]) {
    cell_range rows = cells_between(least_of(y), greatest_of(y), 1);
    cell_range all_columns = cells_between(least_of(x), greatest_of(x), 1);
    int first_row = clamp_to_int(rows.low, 0, seen->height - 1);
    int last_row = clamp_to_int(rows.high, 0, seen->height - 1);
    int last_column = clamp_to_int(all_columns.high, 0, seen->width - 1);
    for (int row = first_row; row <= last_row; row++) {
        cell_range columns = columns_between(x, y, row == first_row ? -DBL_MAX : row,
                                             row == last_row ? DBL_MAX : row + 1);
        int left = clamp_to_int(columns.low, 0, last_column);
        int count = clamp_to_int(columns.high, left, last_column) + 1 - left;
        memset(&seen->flags[row * seen->width + left], true, (size_t)count);
    }
}

bool *coverage_of(const texture_axis axes[2], const vec2s *uvs) {
    // A repeating axis is seen from end to end, so it is drawn as a single pixel.
    mask seen = {.width = axes[0].repeats ? 1 : axes[0].count,
                 .height = axes[1].repeats ? 1 : axes[1].count};
    seen.flags = ALLOCATE(bool, (seen.width * seen.height));
    memset(seen.flags, arrlen(uvs) == 0, (size_t)seen.width * (size_t)seen.height);
    for (size_t i = 0; i < arrlenu(uvs); i += 3) {
        double positions[2][3];
        for (int which = 0; which < 2; which++) {
            axis_positions(&axes[which], &uvs[i], which, positions[which]);
            for (int corner = 0; corner < 3; corner++) {
                positions[which][corner] -= axes[which].first;
            }
        }
        cover_triangle(&seen, positions[0], positions[1]);
    }
    if (!axes[0].repeats && !axes[1].repeats) {
        return seen.flags;
    }
    bool *flags = ALLOCATE(bool, (axes[0].count * axes[1].count));
    for (int y = 0; y < axes[1].count; y++) {
        const bool *row = &seen.flags[MIN(y, seen.height - 1) * seen.width];
        for (int x = 0; x < axes[0].count; x++) {
            flags[y * axes[0].count + x] = row[MIN(x, seen.width - 1)];
        }
    }
    free(seen.flags);
    return flags;
}
