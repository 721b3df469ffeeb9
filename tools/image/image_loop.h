// Pictures that play in a loop.
#ifndef TOOLS_IMAGE_IMAGE_LOOP_H
#define TOOLS_IMAGE_IMAGE_LOOP_H

#include "image/image.h"

typedef struct image_loop {
    image *frames;  // array; opaque, and all of one size
    uint16_t delay; // of each frame, in hundredths of a second
} image_loop;

// One palette serves every frame, so that nothing flickers.
bool image_loop_write_gif(const image_loop *loop, const char *path, report *log);

bool image_loop_write_png(const image_loop *loop, const char *path, report *log);

#endif
