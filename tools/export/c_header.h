// A pack as C source.
#ifndef TOOLS_EXPORT_C_HEADER_H
#define TOOLS_EXPORT_C_HEADER_H

#include "base/file.h"

// One array of words, named after the file at `path`: level_1_pack for "maps/level-1.h".
bytes c_header_of(bytes pack, const char *path);

#endif
