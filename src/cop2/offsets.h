// Holds a struct to the byte offsets by which the assembly reads it.
#ifndef SRC_COP2_OFFSETS_H
#define SRC_COP2_OFFSETS_H

#include <stddef.h>

#define ASSERT_OFFSET(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #field)

#endif
