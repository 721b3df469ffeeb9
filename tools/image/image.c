#include "image/image.h"

#include <stdlib.h>

#include "base/memory.h"

image image_create(int width, int height) {
    return (image){
        .width = width,
        .height = height,
        .pixels = ALLOCATE(rgba, (size_t)width * (size_t)height),
    };
}

void image_free(image *picture) {
    free(picture->pixels);
    free(picture->indices);
    free(picture->palette);
    *picture = (image){0};
}

image image_enlarged(const image *picture, int factor) {
    image large = image_create(picture->width * factor, picture->height * factor);
    rgba *out = large.pixels;
    for (int y = 0; y < large.height; y++) {
        const rgba *row = &picture->pixels[y / factor * picture->width];
        for (int x = 0; x < large.width; x++) {
            *out++ = row[x / factor];
        }
    }
    return large;
}
