#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "image/codec.h"

bool image_check_size(int64_t width, int64_t height, const char *name, report *log) {
    if (width <= 0 || height <= 0) {
        return report_error(log, "%s: the image has no pixels", name);
    }
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE) {
        return report_error(log,
                            "%s: the image is %" PRId64 "x%" PRId64 ", over the limit of %d a side",
                            name, width, height, IMAGE_MAX_SIDE);
    }
    return true;
}

static bool starts_with(const void *data, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(data, signature, strlen(signature)) == 0;
}

// TGA has no signature, only a palette flag and an image type, to which run-length coding adds 8.
static bool may_be_tga(const uint8_t *data, size_t size) {
    return size >= 3 && data[1] <= 1 && (data[2] & ~8) >= 1 && (data[2] & ~8) <= 3;
}

bool image_decode(const void *data, size_t size, const char *name, image *out, report *log) {
    if (starts_with(data, size, "\x89PNG")) {
        return image_decode_png(data, size, name, out, log);
    }
    if (starts_with(data, size, "\xFF\xD8") || starts_with(data, size, "BM") ||
        may_be_tga(data, size)) {
        return image_decode_stb(data, size, name, out, log);
    }
    return report_error(log, "%s: this is not a PNG, JPEG, BMP or TGA image", name);
}

bool image_read(const char *path, image *out, report *log) {
    bytes file;
    if (!file_read(path, IMAGE_MAX_FILE_BYTES, &file, log)) {
        return false;
    }
    bool decoded = image_decode(file.data, file.size, path, out, log);
    free(file.data);
    return decoded;
}
