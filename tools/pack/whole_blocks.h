// Uploads for SDKs that send whole blocks of 16 words, where a rectangle has no room to grow.
#ifndef TOOLS_PACK_WHOLE_BLOCKS_H
#define TOOLS_PACK_WHOLE_BLOCKS_H

#include "pack/builder.h"

// Adds textures that write the same pixels as the uploads, which lie within VRAM, and no others.
// Each upload becomes up to four rectangles of whole blocks, which may overlap, and a palette of 16
// takes in a neighbour. What is still too small for a block is followed by zero words to the end of
// one: if they are sent, the GPU takes them as commands that do nothing.
void pack_add_in_whole_blocks(pack_builder *pack, const gtl_upload *uploads, size_t count);

#endif
