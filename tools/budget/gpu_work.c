#include <cglm/struct.h>
#include <sys/param.h>

#include "budget/work.h"

enum { CACHE_LINE_BITS = 64, PAGE_DEPTH_SHIFT = 7 };

static float area_of(const vec2s corners[3]) {
    vec2s first = glms_vec2_sub(corners[1], corners[0]);
    return fabsf(glms_vec2_cross(first, glms_vec2_sub(corners[2], corners[0]))) / 2;
}

// The pixels of one row that lie in both the triangle and the viewport.
static float row_width(const vec2s corners[3], float y, gtl_rect viewport) {
    float left = INFINITY, right = -INFINITY;
    for (int i = 0; i < 3; i++) {
        vec2s from = corners[i], to = corners[(i + 1) % 3];
        if ((from.y <= y) != (to.y <= y)) {
            float x = ceilf(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
            left = glm_min(left, x);
            right = glm_max(right, x);
        }
    }
    left = glm_max(left, viewport.x);
    return glm_max(glm_min(right, (float)(viewport.x + viewport.width)) - left, 0);
}

// `texture_lines` is for the whole triangle, of which the viewport may show only part.
static void count_pixels(const vec2s corners[3], unsigned command, float texture_lines,
                         gtl_rect viewport, double *counts) {
    float area = area_of(corners);
    if (area == 0) {
        return;
    }
    int top = (int)fminf(fminf(corners[0].y, corners[1].y), corners[2].y);
    int bottom = (int)fmaxf(fmaxf(corners[0].y, corners[1].y), corners[2].y);
    counts[GPU_ROWS] += bottom - top;
    double pixels = 0;
    for (int y = MAX(top, viewport.y); y < MIN(bottom, viewport.y + viewport.height); y++) {
        pixels += row_width(corners, (float)y, viewport);
    }
    counts[GPU_PIXELS] += pixels;
    counts[GPU_SHADED_PIXELS] += command & (GTL_GP0_GOURAUD | GTL_GP0_TEXTURED) ? pixels : 0;
    counts[GPU_TEXTURE_READS] += pixels * fminf(texture_lines / area, 1);
}

// Returns its length in words.
static unsigned count_polygon(const uint32_t *words, gtl_rect viewport, double *counts) {
    unsigned command = words[0] >> 24, triangles = command & GTL_GP0_QUAD ? 2 : 1;
    bool gouraud = command & GTL_GP0_GOURAUD, textured = command & GTL_GP0_TEXTURED;
    unsigned stride = 1u + gouraud + textured;
    vec2s corners[4], uvs[4];
    for (unsigned i = 0; i < triangles + 2; i++) {
        gtl_xy at = gtl_xy_from_word(words[i * stride + 1]);
        uint32_t uv = textured ? words[i * stride + 2] : 0;
        corners[i] = (vec2s){{at.x, at.y}};
        uvs[i] = (vec2s){{(uint8_t)uv, (uint8_t)(uv >> 8)}};
    }
    int bits = textured ? 4 << (words[stride + 2] >> 16 >> PAGE_DEPTH_SHIFT & 3) : 0;
    for (unsigned i = 0; i < triangles; i++) {
        float texture_lines = area_of(uvs + i) * (float)bits / CACHE_LINE_BITS;
        count_pixels(corners + i, command, texture_lines, viewport, counts);
    }
    int style = 2 * gouraud + textured;
    counts[GPU_FLAT_POLYGONS + style]++;
    counts[GPU_FLAT_TRIANGLES + style] += triangles;
    return (triangles + 2) * stride + !gouraud;
}

// Beside polygons, the library's packets hold only settings of one word.
void count_gpu_work(const gtl_draw_list *list, gtl_rect viewport, frame_work *work) {
    work->counts[GPU_FRAMES]++;
    for (const uint32_t *word = list->packets; word < list->next;) {
        const uint32_t *end = word + 1 + (*word >> 24);
        for (word++; word < end;) {
            bool is_polygon = *word >> 29 == GTL_GP0_POLYGON >> 5;
            word += is_polygon ? count_polygon(word, viewport, work->counts) : 1;
        }
    }
}
