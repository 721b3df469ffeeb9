// Uploads for SDKs that send whole blocks of 16 words, where a rectangle has no room to grow.
#ifndef TOOLS_PACK_WHOLE_BLOCKS_H
#define TOOLS_PACK_WHOLE_BLOCKS_H

#include "pack/builder.h"

// Adds up to four rectangles of whole blocks, which may overlap and together cover `upload`
// exactly. One that is too small to hold a block stays as it is, and zero words follow its pixels
// to the end of a block: if they are sent, the GPU takes them as commands that do nothing.
void pack_add_in_whole_blocks(pack_builder *pack, gtl_upload upload);

#endif
