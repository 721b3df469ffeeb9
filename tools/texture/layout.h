// Finds a place in VRAM for every image and palette, and decides what shrinks if there is none.
#ifndef TOOLS_TEXTURE_LAYOUT_H
#define TOOLS_TEXTURE_LAYOUT_H

#include "texture/axis.h"
#include "texture/vram_space.h"

typedef struct layout_entry {
    const char *name;
    texture_axis axes[2];
    int enlargement[2]; // of pixel art, already in the axes; the first thing to be given up
    int bits, palette_size;
    bool masked; // it has a second palette, of the same size and owner

    // The first entry with the same bytes, which may be this one. Only that one is placed.
    size_t image_owner, palette_owner;

    bool changed; // its axes, bits or palette size were reduced

    // With any padding to the right and below.
    vram_rect image_rect, palette_rect, mask_rect;
} layout_entry;

// The most colours that a palette can have in these areas.
int layout_widest_palette(const vram_rect *areas, size_t area_count);

// Fails only if they do not fit even at their smallest.
bool layout_fit(layout_entry *entries, size_t count, const vram_rect *areas, size_t area_count,
                report *log);

#endif
