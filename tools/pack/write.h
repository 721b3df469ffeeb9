// A finished pack as the bytes of its file.
#ifndef TOOLS_PACK_WRITE_H
#define TOOLS_PACK_WRITE_H

#include "pack/builder.h"

// First works out the objects, which follow from the rest.
bytes pack_builder_write(pack_builder *builder);

#endif
