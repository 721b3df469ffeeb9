// The decoders behind image_decode.
#ifndef TOOLS_IMAGE_CODEC_H
#define TOOLS_IMAGE_CODEC_H

#include "image/image.h"

enum { IMAGE_MAX_SIDE = 8192, IMAGE_MAX_FILE_BYTES = 256 << 20 };

// Each format is measured first, and decoded only if that went well and the size is allowed.
bool image_measure_png(const void *data, size_t size, const char *name, image *out, report *log);
bool image_decode_png(const void *data, size_t size, const char *name, image *out, report *log);

bool image_measure_webp(const void *data, size_t size, const char *name, image *out, report *log);
bool image_decode_webp(const void *data, size_t size, const char *name, image *out, report *log);

// JPEG, BMP and TGA.
bool image_measure_stb(const void *data, size_t size, const char *name, image *out, report *log);
bool image_decode_stb(const void *data, size_t size, const char *name, image *out, report *log);

#endif
