// A pack stores rectangles of VRAM, and only its faces tell the images from the palettes.
#ifndef TOOLS_PIPELINE_PACK_TEXTURES_H
#define TOOLS_PIPELINE_PACK_TEXTURES_H

#include <gtelight/pack.h>

#include "texture/texture_set.h"

// An array of the images that its faces show, each at the size of its rectangle in VRAM.
placed_texture *pack_textures_in_use(const gtl_pack *pack);

#endif
