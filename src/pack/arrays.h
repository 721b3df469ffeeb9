// Typed access to a pack's arrays: pack_nodes(header), pack_meshes(header) and so on.
#ifndef SRC_PACK_ARRAYS_H
#define SRC_PACK_ARRAYS_H

#include <gtelight/pack_format.h>

#define DEFINE_ACCESSOR(name, type)                                                                \
    static inline const type *pack_##name(const gtl_pack_header *header) {                         \
        return (const type *)(const void *)((const char *)header + header->name.offset);           \
    }
GTL_PACK_ARRAYS(DEFINE_ACCESSOR)
#undef DEFINE_ACCESSOR

#endif
