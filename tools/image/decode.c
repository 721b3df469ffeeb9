#include <stdlib.h>
#include <string.h>

#include "image/codec.h"

static bool check_size(const image *picture, const char *name, report *log) {
    if (picture->width <= 0 || picture->height <= 0) {
        return report_error(log, "%s: the image has no pixels", name);
    }
    if (picture->width > IMAGE_MAX_SIDE || picture->height > IMAGE_MAX_SIDE) {
        return report_error(log, "%s: the image is %dx%d, over the limit of %d a side", name,
                            picture->width, picture->height, IMAGE_MAX_SIDE);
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

static bool is_png(const void *data, size_t size) {
    return starts_with(data, size, "\x89PNG");
}

bool image_measure(const void *data, size_t size, const char *name, image *out, report *log) {
    if (is_png(data, size)) {
        return image_measure_png(data, size, name, out, log) && check_size(out, name, log);
    }
    if (starts_with(data, size, "\xFF\xD8") || starts_with(data, size, "BM") ||
        may_be_tga(data, size)) {
        return image_measure_stb(data, size, name, out, log) && check_size(out, name, log);
    }
    return report_error(log, "%s: this is not a PNG, JPEG, BMP or TGA image", name);
}

bool image_decode(const void *data, size_t size, const char *name, image *out, report *log) {
    return image_measure(data, size, name, &(image){0}, log) &&
           (is_png(data, size) ? image_decode_png : image_decode_stb)(data, size, name, out, log);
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
