// Images in memory, and their files.
#ifndef TOOLS_IMAGE_IMAGE_H
#define TOOLS_IMAGE_IMAGE_H

#include "base/file.h"

// Display (sRGB) values with straight alpha.
typedef struct rgba {
    uint8_t r, g, b, a;
} rgba;

typedef struct image {
    int width, height;
    rgba *pixels; // rows from the top

    // An indexed file also keeps its indices and palette, in the file's order. Otherwise null.
    uint8_t *indices;
    rgba *palette;
    int palette_size;
} image;

// Transparent black.
image image_create(int width, int height);
void image_free(image *picture);

// PNG, JPEG, WebP, BMP or TGA. One whose alpha is zero throughout comes back solid. `name` is for
// messages.
bool image_decode(const void *data, size_t size, const char *name, image *out, report *log);

// Reads the header alone, and gives an image with a size but no pixels.
bool image_measure(const void *data, size_t size, const char *name, image *out, report *log);

bool image_read(const char *path, image *out, report *log);

// As RGB where every pixel is opaque.
bool image_encode_png(const image *picture, const char *name, bytes *out, report *log);
bool image_write_png(const image *picture, const char *path, report *log);

// With its index, if both have indices. The places count pixels from the top left.
static inline void image_copy_pixel(image *to, int to_place, const image *from, int from_place) {
    to->pixels[to_place] = from->pixels[from_place];
    if (to->indices && from->indices) {
        to->indices[to_place] = from->indices[from_place];
    }
}

// Each pixel becomes a square of `factor` by `factor`.
image image_enlarged(const image *picture, int factor);

#endif
