// Builds texture sets, uploads them to the rasteriser, and draws with them.
#ifndef TESTS_TEXTURE_FIXTURE_H
#define TESTS_TEXTURE_FIXTURE_H

#include "raster/raster.h"
#include "support/support.h"
#include "texture/texture_set.h"

// What a drawn area holds where nothing was drawn.
enum { UNDRAWN = 0x2A95 };

typedef rgba painter(int x, int y);

scene_texture painted_texture(int width, int height, painter *paint);

// A different colour at every pixel, unrelated to its neighbours.
rgba paint_noise(int x, int y);

// Four colours in 32 by 32 squares.
rgba paint_squares(int x, int y);

uint16_t color_15(rgba color);

// Opaque, with no triangles yet.
texture_request request_for(const scene_texture *source, texture_wrap wrap);

// Two triangles: top left, top right, bottom left, then top right, bottom left, bottom right.
void add_rectangle(texture_request *request, float left, float top, float right, float bottom);

typedef struct loaded_set {
    texture_set set;
    const image **sources; // array: each request's
    raster_gpu *gpu;
} loaded_set;

// All of VRAM but two frame buffers.
static const vram_rect ROOMY_AREAS[] = {{320, 0, 704, 512}, {0, 480, 1024, 32}};

loaded_set load_set(const texture_request *requests, size_t count, const vram_rect *areas,
                    size_t area_count);
void unload_set(loaded_set *loaded);

// Draws a triangle, unlit, over the top left half of the square of `size` at VRAM's origin.
void draw_triangle(loaded_set *loaded, size_t texture, const vec2s uvs[3], int size);

// Draws the two triangles of add_rectangle over that square.
void draw_rectangle(loaded_set *loaded, size_t texture, const vec2s uvs[6], int size);

uint16_t drawn_at(loaded_set *loaded, int x, int y);

// The texel that a triangle of no area shows at the middle of a pixel of the source.
uint16_t texel_at(loaded_set *loaded, size_t texture, int x, int y);

#endif
