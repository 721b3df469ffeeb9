// In OpenGL's terms: pixels from the framebuffer's bottom left.
#ifndef TOOLS_PIXEL_VIEWPORT_H
#define TOOLS_PIXEL_VIEWPORT_H

typedef struct pixel_viewport {
    int x, y, width, height;
} pixel_viewport;

#endif
