// The steps of pixel_renderer_draw, for a picture that is drawn in tiles.
#ifndef TOOLS_PIXEL_FRAME_H
#define TOOLS_PIXEL_FRAME_H

#include "pixel/pixel_renderer.h"

// After a failure there is no frame to end.
bool pixel_frame_begin(pixel_renderer *renderer, const scene *world, report *log);

void pixel_frame_draw(const pixel_renderer *renderer, const scene *world, pixel_viewport viewport,
                      mat4s projection);

// False if OpenGL has failed since the last frame.
bool pixel_frame_end(report *log);

#endif
