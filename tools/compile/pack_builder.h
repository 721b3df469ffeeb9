// A pack while it grows.
#ifndef TOOLS_COMPILE_PACK_BUILDER_H
#define TOOLS_COMPILE_PACK_BUILDER_H

#include <gtelight/pack.h>

#include "base/file.h"
#include "base/memory.h"

// Start from {0}. Every pointer is an array.
typedef struct pack_builder {
    gtl_pack_scene scene;
#define PACK_BUILDER_FIELD(name, type) type *name;
    GTL_PACK_ARRAYS(PACK_BUILDER_FIELD)
#undef PACK_BUILDER_FIELD
} pack_builder;

bytes pack_builder_write(const pack_builder *builder);
void pack_builder_free(pack_builder *builder);

#endif
