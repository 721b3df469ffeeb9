// The palette of an indexed BMP or TGA, and a way to its indices.
#ifndef TOOLS_IMAGE_INDEXED_H
#define TOOLS_IMAGE_INDEXED_H

#include "image/image.h"

// Both pointers are released with free().
typedef struct indexed_file {
    bytes as_greys; // the same file, with grey N for palette entry N
    rgba *palette;
    int palette_size;
} indexed_file;

// For a file that stb has measured. False if it has no palette, or not the whole of one.
bool indexed_file_open(const uint8_t *data, size_t size, indexed_file *out);

#endif
