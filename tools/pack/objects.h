// The extents of a pack's nodes, and the objects that they make up.
#ifndef TOOLS_PACK_OBJECTS_H
#define TOOLS_PACK_OBJECTS_H

#include "pack/builder.h"

// Sets each node's `extent` and `has_own_space`, and replaces `objects`.
void pack_find_objects(pack_builder *pack);

#endif
