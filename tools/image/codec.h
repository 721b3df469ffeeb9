// The decoders behind image_decode.
#ifndef TOOLS_IMAGE_CODEC_H
#define TOOLS_IMAGE_CODEC_H

#include "image/image.h"

enum { IMAGE_MAX_SIDE = 8192, IMAGE_MAX_FILE_BYTES = 256 << 20 };

// Asked with the header's figures, before any pixel is decoded.
bool image_check_size(int64_t width, int64_t height, const char *name, report *log);

bool image_decode_png(const void *data, size_t size, const char *name, image *out, report *log);

// JPEG, BMP and TGA.
bool image_decode_stb(const void *data, size_t size, const char *name, image *out, report *log);

#endif
