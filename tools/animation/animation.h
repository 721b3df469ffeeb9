// Pictures that play in a loop.
#ifndef TOOLS_ANIMATION_ANIMATION_H
#define TOOLS_ANIMATION_ANIMATION_H

#include "image/image.h"

typedef struct animation {
    image *frames;  // array; opaque, and all of one size
    uint16_t delay; // of each frame, in hundredths of a second
} animation;

// One palette serves every frame, so that nothing flickers.
bool animation_write_gif(const animation *loop, const char *path, report *log);

bool animation_write_png(const animation *loop, const char *path, report *log);

#endif
