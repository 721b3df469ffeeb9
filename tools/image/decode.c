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

typedef bool codec_step(const void *data, size_t size, const char *name, image *out, report *log);

typedef struct codec {
    codec_step *measure, *decode;
} codec;

// Both are null for an unknown format.
static codec codec_for(const uint8_t *data, size_t size) {
    if (starts_with(data, size, "\x89PNG")) {
        return (codec){image_measure_png, image_decode_png};
    }
    if (starts_with(data, size, "RIFF") && size > 8 && starts_with(data + 8, size - 8, "WEBP")) {
        return (codec){image_measure_webp, image_decode_webp};
    }
    if (starts_with(data, size, "\xFF\xD8") || starts_with(data, size, "BM") ||
        may_be_tga(data, size)) {
        return (codec){image_measure_stb, image_decode_stb};
    }
    return (codec){0};
}

static bool measure_as(codec format, const void *data, size_t size, const char *name, image *out,
                       report *log) {
    if (!format.measure) {
        return report_error(log, "%s: this is not a PNG, JPEG, WebP, BMP or TGA image", name);
    }
    return format.measure(data, size, name, out, log) && check_size(out, name, log);
}

bool image_measure(const void *data, size_t size, const char *name, image *out, report *log) {
    return measure_as(codec_for(data, size), data, size, name, out, log);
}

// Some programs leave an alpha channel that they do not use at zero.
static void make_solid_if_invisible(image *picture) {
    int count = picture->width * picture->height;
    for (int i = 0; i < count; i++) {
        if (picture->pixels[i].a) {
            return;
        }
    }
    for (int i = 0; i < count; i++) {
        picture->pixels[i].a = UINT8_MAX;
    }
    for (int i = 0; i < picture->palette_size; i++) {
        picture->palette[i].a = UINT8_MAX;
    }
}

bool image_decode(const void *data, size_t size, const char *name, image *out, report *log) {
    codec format = codec_for(data, size);
    if (!measure_as(format, data, size, name, &(image){0}, log) ||
        !format.decode(data, size, name, out, log)) {
        return false;
    }
    make_solid_if_invisible(out);
    return true;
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
