// Turns polygons and rectangles into spans.
#include "raster/shape.h"

#include <stdlib.h>

#include "raster/span.h"

enum { MAX_WIDTH = 1023, MAX_HEIGHT = 511, NEUTRAL_COLOR = 0x808080, EDGE_BITS = 32 };

typedef struct vertex {
    int x, y;
    int attributes[ATTRIBUTE_COUNT];
} vertex;

// With EDGE_BITS fraction bits. The whole part is the first pixel at or right of the true edge.
typedef struct edge {
    int64_t x, per_y;
} edge;

static bool is_raw(uint32_t command) {
    return (command & COMMAND_TEXTURED) && (command & COMMAND_RAW);
}

static vertex read_vertex(const raster_gpu *gpu, uint32_t color, uint32_t position, uint32_t uv) {
    return (vertex){signed_11_bits(position) + gpu->offset_x,
                    signed_11_bits(position >> 16) + gpu->offset_y,
                    {(uint8_t)color, (uint8_t)(color >> 8), (uint8_t)(color >> 16), (uint8_t)uv,
                     (uint8_t)(uv >> 8)}};
}

// The slope is rounded down. Over 511 rows that loses far less than the 1/511 pixel by which an
// edge can miss a pixel, so the result is exact.
static edge edge_between(const vertex *top, const vertex *bottom) {
    const int64_t one = (int64_t)1 << EDGE_BITS;
    double slope = (double)((bottom->x - top->x) * one) / (bottom->y - top->y);
    return (edge){top->x * one + one - 1, (int64_t)slope - 1};
}

static void add_rows(const raster_gpu *gpu, raster_shape *shape, const vertex *top,
                     const vertex *bottom, edge *long_edge, bool long_is_left) {
    if (top->y == bottom->y) {
        return;
    }
    edge short_edge = edge_between(top, bottom);
    edge left = long_is_left ? *long_edge : short_edge;
    edge right = long_is_left ? short_edge : *long_edge;
    for (int y = top->y; y < bottom->y; y++, left.x += left.per_y, right.x += right.per_y) {
        raster_add_span(gpu, shape, (int)(left.x >> EDGE_BITS), (int)(right.x >> EDGE_BITS), y);
    }
    *long_edge = long_is_left ? left : right;
}

// Gradients are truncated, so it matters which vertex they start from. Of two that are equally far
// left, it is the one that follows the other round the triangle.
static const vertex *leftmost(const vertex *corners) {
    if (corners[1].x <= corners[0].x && corners[1].x < corners[2].x) {
        return &corners[1];
    }
    return corners[2].x < corners[0].x ? &corners[2] : &corners[0];
}

static int twice_area(const vertex *a, const vertex *b, const vertex *c) {
    return (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
}

// Division in doubles is quicker than in integers, and as exact for numbers of this size.
static void fit_planes(raster_shape *shape, const vertex *corners) {
    const vertex *a = &corners[0], *b = &corners[1], *c = &corners[2], *start = leftmost(corners);
    double area = (double)twice_area(a, b, c) / ATTRIBUTE_ONE;
    int count = shape->command & COMMAND_TEXTURED ? ATTRIBUTE_COUNT : TEXTURE_U;
    for (int i = 0; i < count; i++) {
        int to_b = b->attributes[i] - a->attributes[i], to_c = c->attributes[i] - a->attributes[i];
        raster_plane *plane = &shape->planes[i];
        plane->per_x = (uint32_t)(int32_t)((to_b * (c->y - a->y) - to_c * (b->y - a->y)) / area);
        plane->per_y = (uint32_t)(int32_t)((to_c * (b->x - a->x) - to_b * (c->x - a->x)) / area);
        plane->origin = (uint32_t)start->attributes[i] * ATTRIBUTE_ONE + ATTRIBUTE_ONE / 2 -
                        (uint32_t)start->x * plane->per_x - (uint32_t)start->y * plane->per_y;
    }
}

static void order_by_y(const vertex **upper, const vertex **lower) {
    const vertex *first = *upper, *second = *lower;
    *upper = second->y < first->y ? second : first;
    *lower = second->y < first->y ? first : second;
}

static void draw_triangle(raster_gpu *gpu, raster_shape *shape, const vertex *corners) {
    const vertex *top = &corners[0], *middle = &corners[1], *bottom = &corners[2];
    order_by_y(&top, &middle);
    order_by_y(&middle, &bottom);
    order_by_y(&top, &middle);
    int area = twice_area(top, middle, bottom);
    if (area == 0 || bottom->y - top->y > MAX_HEIGHT || abs(top->x - middle->x) > MAX_WIDTH ||
        abs(middle->x - bottom->x) > MAX_WIDTH || abs(bottom->x - top->x) > MAX_WIDTH) {
        return;
    }
    edge long_edge = edge_between(top, bottom);
    shape->span_count = 0;
    add_rows(gpu, shape, top, middle, &long_edge, area > 0);
    add_rows(gpu, shape, middle, bottom, &long_edge, area > 0);
    if (shape->span_count > 0) {
        fit_planes(shape, corners);
        raster_draw_spans(gpu, shape);
    }
}

// Field by field, as an initialiser would clear all the spans too.
static void begin_shape(raster_shape *shape, uint32_t command) {
    shape->command = command;
    shape->palette = 0;
    shape->gouraud = shape->dither = false;
    shape->planes[TEXTURE_U] = shape->planes[TEXTURE_V] = (raster_plane){0};
    shape->span_count = 0;
}

void raster_polygon(raster_gpu *gpu, const uint32_t *words) {
    uint32_t command = words[0];
    bool gouraud = command & COMMAND_GOURAUD, textured = command & COMMAND_TEXTURED;
    bool raw = is_raw(command), quad = command & COMMAND_QUAD;
    int stride = 1 + gouraud + textured;

    raster_shape shape;
    begin_shape(&shape, command);
    shape.gouraud = gouraud && !raw;
    shape.dither = (gpu->mode & MODE_DITHER) && (gouraud || textured) && !raw;
    if (textured) {
        shape.palette = words[2] >> 16;
        gpu->mode &= ~(uint32_t)MODE_PAGE_BITS;
        gpu->mode |= words[2 + stride] >> 16 & MODE_PAGE_BITS;
    }

    vertex corners[4];
    for (int i = 0; i < 3 + quad; i++) {
        const uint32_t *own = words + i * stride;
        uint32_t color = raw ? NEUTRAL_COLOR : gouraud ? own[0] : command;
        corners[i] = read_vertex(gpu, color, own[1], textured ? own[2] : 0);
    }
    draw_triangle(gpu, &shape, corners);
    if (quad) {
        draw_triangle(gpu, &shape, corners + 1);
    }
}

void raster_rectangle(raster_gpu *gpu, const uint32_t *words) {
    static const uint32_t FIXED_SIZES[] = {0, 0x10001, 0x80008, 0x100010};
    uint32_t command = words[0];
    bool textured = command & COMMAND_TEXTURED;
    uint32_t uv = textured ? words[2] : 0;
    uint32_t size = command >> 27 & 3 ? FIXED_SIZES[command >> 27 & 3] : words[2 + textured];
    vertex corner = read_vertex(gpu, is_raw(command) ? NEUTRAL_COLOR : command, words[1], uv);
    corner.attributes[TEXTURE_U] |= (gpu->mode & MODE_FLIP_X) != 0; // mirrored rows start odd

    raster_shape shape;
    begin_shape(&shape, command);
    shape.palette = uv >> 16;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        shape.planes[i] = (raster_plane){.origin = (uint32_t)corner.attributes[i] * ATTRIBUTE_ONE};
    }
    raster_plane *u = &shape.planes[TEXTURE_U], *v = &shape.planes[TEXTURE_V];
    u->per_x = (uint32_t)(gpu->mode & MODE_FLIP_X ? -ATTRIBUTE_ONE : ATTRIBUTE_ONE);
    v->per_y = (uint32_t)(gpu->mode & MODE_FLIP_Y ? -ATTRIBUTE_ONE : ATTRIBUTE_ONE);
    u->origin -= (uint32_t)corner.x * u->per_x;
    v->origin -= (uint32_t)corner.y * v->per_y;

    int width = (int)(size & MAX_WIDTH), height = (int)(size >> 16 & MAX_HEIGHT);
    for (int y = corner.y; y < corner.y + height; y++) {
        raster_add_span(gpu, &shape, corner.x, corner.x + width, y);
    }
    raster_draw_spans(gpu, &shape);
}
