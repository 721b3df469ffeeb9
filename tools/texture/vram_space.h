// Hands out rectangles of VRAM.
#ifndef TOOLS_TEXTURE_VRAM_SPACE_H
#define TOOLS_TEXTURE_VRAM_SPACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { VRAM_WIDTH = 1024, VRAM_HEIGHT = 512, PAGE_STEP_X = 64, PAGE_STEP_Y = 256 };
enum { PALETTE_ALIGNMENT = 16 };

// PSn00bSDK 0.24 sends an image in whole blocks of 16 words, and the GPU would run whatever follows
// a shorter one as commands.
enum { UPLOAD_BLOCK_PIXELS = 32 };

// In VRAM's 16-bit pixels.
typedef struct vram_rect {
    int x, y, width, height;
} vram_rect;

bool vram_overlap(vram_rect a, vram_rect b);

// Whether it has an area, all of it inside VRAM.
bool vram_holds(vram_rect rect);

// The polygon attributes for an image, without its depth, and for a palette.
static inline uint16_t page_attribute(vram_rect rect) {
    return (uint16_t)(rect.x / PAGE_STEP_X | rect.y / PAGE_STEP_Y << 4);
}

static inline uint16_t palette_attribute(vram_rect rect) {
    return (uint16_t)(rect.x / PALETTE_ALIGNMENT | rect.y << 6);
}

typedef struct vram_shape {
    int width, height;
    int align_x, align_y;
    int reach; // it ends within this many pixels of its page's left edge
} vram_shape;

typedef struct vram_space {
    vram_rect *free_rects; // array; they may overlap
} vram_space;

vram_space vram_space_create(const vram_rect *areas, size_t count);
void vram_space_free(vram_space *space);
void vram_space_occupy(vram_space *space, vram_rect used);

// The rectangle lies in one row of pages. False if there is no room.
bool vram_space_take(vram_space *space, vram_shape shape, vram_rect *out);

#endif
