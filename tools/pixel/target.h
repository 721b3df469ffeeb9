// A framebuffer off the screen, fit for pixel_renderer_draw.
#ifndef TOOLS_PIXEL_TARGET_H
#define TOOLS_PIXEL_TARGET_H

#include <epoxy/gl.h>

typedef struct pixel_target {
    GLuint framebuffer, color, depth;
} pixel_target;

// It is left bound. 0 samples is no anti-aliasing.
pixel_target pixel_target_create(int width, int height, int samples);
void pixel_target_free(const pixel_target *target);

#endif
