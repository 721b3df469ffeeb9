// What lies where in VRAM.
#ifndef TOOLS_BUDGET_VRAM_MAP_H
#define TOOLS_BUDGET_VRAM_MAP_H

#include "compile/compile.h"
#include "render/ps1_renderer.h"

// In bytes.
typedef struct vram_use {
    size_t frame_buffers, textures; // with their palettes
    size_t total, available;
} vram_use;

vram_use vram_used(const gtl_pack *pack);

// Twice VRAM's size each way, so that every texel of a 4-bit image has a pixel. Images are in their
// own colours, and the frame buffers show the renderer's last frame. Borders mark the frame buffers
// in green and the palettes in magenta.
image vram_picture(const compiled_scene *compiled, const ps1_renderer *renderer);

#endif
