// PNG, through spng.
#include <spng.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/codec.h"

enum { PALETTE_ENTRIES = 256 };

static int read_palette(spng_ctx *png, image *picture) {
    struct spng_plte colors;
    struct spng_trns alphas;
    int failure = spng_get_plte(png, &colors);
    if (failure) {
        return failure;
    }
    uint32_t alpha_count = spng_get_trns(png, &alphas) == 0 ? alphas.n_type3_entries : 0;
    picture->palette = ALLOCATE(rgba, PALETTE_ENTRIES);
    picture->palette_size = (int)colors.n_entries;
    for (uint32_t i = 0; i < colors.n_entries; i++) {
        struct spng_plte_entry entry = colors.entries[i];
        uint8_t alpha = i < alpha_count ? alphas.type3_alpha[i] : UINT8_MAX;
        picture->palette[i] = (rgba){entry.red, entry.green, entry.blue, alpha};
    }
    return 0;
}

// Rows start on a byte, and the leftmost pixel is in a byte's highest bits.
static int decode_indexed(spng_ctx *png, int depth, image *picture) {
    int row_bytes = (picture->width * depth + 7) / 8;
    size_t size = (size_t)row_bytes * (size_t)picture->height;
    uint8_t *packed = ALLOCATE(uint8_t, size);
    int failure = read_palette(png, picture);
    failure = failure ? failure : spng_decode_image(png, packed, size, SPNG_FMT_PNG, 0);
    picture->indices = ALLOCATE(uint8_t, picture->width * picture->height);
    for (int y = 0; y < picture->height && !failure; y++) {
        for (int x = 0; x < picture->width; x++) {
            int byte = packed[y * row_bytes + x * depth / 8];
            int index = byte >> (8 - depth - x * depth % 8) & ((1 << depth) - 1);
            if (index >= picture->palette_size) {
                failure = SPNG_EPLTE_IDX;
                break;
            }
            picture->indices[y * picture->width + x] = (uint8_t)index;
            picture->pixels[y * picture->width + x] = picture->palette[index];
        }
    }
    free(packed);
    return failure;
}

static bool report_failure(int failure, const char *name, report *log) {
    if (failure == SPNG_IO_EOF) {
        return report_error(log, "%s: the image is cut off", name);
    }
    return report_error(log, "%s: the image is damaged (%s)", name, spng_strerror(failure));
}

static spng_ctx *open_png(const void *data, size_t size) {
    spng_ctx *png = spng_ctx_new(0);
    spng_set_png_buffer(png, data, size);
    spng_set_chunk_limits(png, IMAGE_MAX_FILE_BYTES, IMAGE_MAX_FILE_BYTES);
    return png;
}

bool image_measure_png(const void *data, size_t size, const char *name, image *out, report *log) {
    spng_ctx *png = open_png(data, size);
    struct spng_ihdr header = {0};
    int failure = spng_get_ihdr(png, &header);
    spng_ctx_free(png);
    *out = (image){.width = (int)header.width, .height = (int)header.height};
    return !failure || report_failure(failure, name, log);
}

bool image_decode_png(const void *data, size_t size, const char *name, image *out, report *log) {
    spng_ctx *png = open_png(data, size);
    struct spng_ihdr header;
    spng_get_ihdr(png, &header);
    image picture = image_create((int)header.width, (int)header.height);
    size_t room = sizeof(rgba) * header.width * header.height;
    int failure =
        header.color_type == SPNG_COLOR_TYPE_INDEXED
            ? decode_indexed(png, header.bit_depth, &picture)
            : spng_decode_image(png, picture.pixels, room, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    spng_ctx_free(png);
    if (failure) {
        image_free(&picture);
        return report_failure(failure, name, log);
    }
    *out = picture;
    return true;
}

static bool is_opaque(const rgba *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pixels[i].a != UINT8_MAX) {
            return false;
        }
    }
    return true;
}

bool image_encode_png(const image *picture, const char *name, bytes *out, report *log) {
    size_t count = (size_t)picture->width * (size_t)picture->height;
    size_t channels = is_opaque(picture->pixels, count) ? 3 : 4;
    uint8_t *samples = ALLOCATE(uint8_t, count * channels);
    for (size_t i = 0; i < count; i++) {
        memcpy(&samples[i * channels], &picture->pixels[i], channels);
    }
    struct spng_ihdr header = {
        .width = (uint32_t)picture->width,
        .height = (uint32_t)picture->height,
        .bit_depth = 8,
        .color_type = channels == 3 ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
    };
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(png, &header);
    int failure =
        spng_encode_image(png, samples, count * channels, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    if (!failure) {
        out->data = spng_get_png_buffer(png, &out->size, &failure);
    }
    spng_ctx_free(png);
    free(samples);
    return !failure || report_error(log, "%s: cannot write: %s", name, spng_strerror(failure));
}

bool image_write_png(const image *picture, const char *path, report *log) {
    bytes file = {0};
    bool written =
        image_encode_png(picture, path, &file, log) && file_write(path, file.data, file.size, log);
    free(file.data);
    return written;
}
