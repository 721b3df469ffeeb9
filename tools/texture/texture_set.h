// Fits a scene's images into VRAM: resized, palettised and placed.
#ifndef TOOLS_TEXTURE_TEXTURE_SET_H
#define TOOLS_TEXTURE_TEXTURE_SET_H

#include "texture/repack.h"
#include "texture/vram_space.h"

typedef struct vram_upload {
    vram_rect rect;   // its area is a multiple of UPLOAD_BLOCK_PIXELS
    uint16_t *pixels; // rows from the top
} vram_upload;

typedef struct placed_texture {
    int bits;              // a texel: 4, 8 or 15
    int width, height;     // in texels
    uint16_t page;         // a polygon's page attribute, with blend mode 0
    uint16_t palette;      // a polygon's CLUT attribute
    uint32_t window;       // the GP0(E2h) word that makes it repeat, or 0 where it does not
    uint16_t mask_palette; // as gtl_material's; 0 where every texel is solid
    bool blends;           // some texels are half transparent

    // The rest is for the two calls on triangles alone.
    texture_axis axes[2];
    int origin[2]; // of the image in its page, in texels
    const image *source;
    alpha_rule alpha;
    repacked_atlas *repacked; // which then holds `source`; or null
} placed_texture;

typedef struct texture_set {
    placed_texture *textures; // array: one for each request
    vram_upload *uploads;     // array: images and palettes
    vram_space room;          // what they leave of the areas
} texture_set;

// Uses only the `areas` of VRAM, and shrinks the images until they fit there. The same input gives
// the same bytes. The requests' images must outlive the set. After a failure there is nothing to
// free.
bool texture_set_build(const texture_request *requests, size_t request_count,
                       const vram_rect *areas, size_t area_count, texture_set *out, report *log);
void texture_set_free(texture_set *set);

// Adds an upload in the room that is left, or returns false. The shape's area is a multiple of
// UPLOAD_BLOCK_PIXELS, and `pixels` fill it.
bool texture_set_add(texture_set *set, vram_shape shape, const void *pixels, vram_rect *placed);

// For a caller that has taken a set's array of textures.
void placed_textures_free(placed_texture *textures);

// Before any shrinking or placing: enough for texture_map_triangle to say what it must split.
placed_texture texture_at_full_size(const texture_request *request);

// The GPU's coordinates, [corner][u or v], for one of the request's triangles or any piece of one.
// False if it must be split first: it spans more repeats than 8 bits reach, or runs far over a
// clamped edge.
bool texture_map_triangle(const placed_texture *texture, const vec2s uvs[3], uint8_t texels[3][2]);

// Whether the triangle shows more than one colour or an even gradient, so that warping would show.
bool texture_has_detail(const placed_texture *texture, const vec2s uvs[3]);

#endif
