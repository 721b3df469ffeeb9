#include "budget/gpu_work.h"

#include <cglm/struct.h>
#include <sys/param.h>

enum { CACHE_LINE_BITS = 64, PAGE_DEPTH_SHIFT = 7 };

// All costs are in the CPU's cycles. These are Mednafen's, on scenes.
static const double FRAME_CYCLES = 32000; // filling the screen, and reading the table
static const double PIXEL_CYCLES = 0.39, SHADED_PIXEL_CYCLES = 0.6, TEXTURE_READ_CYCLES = 1.6;

// For a flat triangle, a textured one, a Gouraud one, and one that is both.
static const double SET_UP_CYCLES[4] = {42, 85, 120, 254};
static const double GOURAUD_POLYGON_CYCLES = 79; // untextured, a quad paying it once

// A console sets up one triangle while it fills another, but takes at least this long for each.
static const double CONSOLE_SET_UP_CYCLES[4] = {44, 135, 190, 270};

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
                         gtl_rect viewport, gpu_work *work) {
    float area = area_of(corners);
    if (area == 0) {
        return;
    }
    int top = (int)fminf(fminf(corners[0].y, corners[1].y), corners[2].y);
    int bottom = (int)fmaxf(fmaxf(corners[0].y, corners[1].y), corners[2].y);
    double pixels = 0;
    for (int y = MAX(top, viewport.y); y < MIN(bottom, viewport.y + viewport.height); y++) {
        pixels += row_width(corners, (float)y, viewport);
    }
    work->pixels += pixels;
    work->shaded_pixels += command & (GTL_GP0_GOURAUD | GTL_GP0_TEXTURED) ? pixels : 0;
    work->texture_reads += pixels * fminf(texture_lines / area, 1);
}

// Returns its length in words.
static unsigned count_polygon(const uint32_t *words, gtl_rect viewport, gpu_work *work) {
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
        count_pixels(corners + i, command, texture_lines, viewport, work);
    }
    int style = 2 * gouraud + textured;
    work->gouraud_polygons += gouraud && !textured;
    work->triangles[style] += triangles;
    return (triangles + 2) * stride + !gouraud;
}

// Beside polygons, the library's packets hold only settings of one word.
gpu_work gpu_work_of(const gtl_draw_list *list, gtl_rect viewport) {
    gpu_work work = {0};
    for (const uint32_t *word = list->packets; word < list->next;) {
        const uint32_t *end = word + 1 + (*word >> 24);
        for (word++; word < end;) {
            bool is_polygon = *word >> 29 == GTL_GP0_POLYGON >> 5;
            word += is_polygon ? count_polygon(word, viewport, &work) : 1;
        }
    }
    return work;
}

gpu_cycles gpu_cycles_of(const gpu_work *work) {
    double set_up = work->gouraud_polygons * GOURAUD_POLYGON_CYCLES, least = 0;
    for (int style = 0; style < 4; style++) {
        set_up += work->triangles[style] * SET_UP_CYCLES[style];
        least += work->triangles[style] * CONSOLE_SET_UP_CYCLES[style];
    }
    double fill = work->pixels * PIXEL_CYCLES + work->shaded_pixels * SHADED_PIXEL_CYCLES +
                  work->texture_reads * TEXTURE_READ_CYCLES;
    set_up = fmax(set_up, least - fill);
    return (gpu_cycles){FRAME_CYCLES + set_up + fill, set_up, FRAME_CYCLES + fill};
}
