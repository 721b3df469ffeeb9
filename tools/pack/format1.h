// Packs of format 1, which gtelight 0.1 wrote.
#ifndef TOOLS_PACK_FORMAT1_H
#define TOOLS_PACK_FORMAT1_H

#include "pack/builder.h"

// Validates a pack of format 1, at an address aligned to 4, and gives all that it holds. Fills
// `out` only if it returns GTL_OK.
gtl_status format1_read(bytes file, pack_builder *out);

#endif
