// The steps of pixel_renderer_draw, for a picture that is drawn in tiles.
#ifndef TOOLS_PIXEL_FRAME_H
#define TOOLS_PIXEL_FRAME_H

#include "pixel/geometry.h"
#include "pixel/program.h"
#include "pixel/textures.h"
#include "pixel/viewport.h"

typedef struct pixel_renderer {
    pixel_program program;
    pixel_geometry geometry;
    pixel_textures textures;
    GLuint light_buffer;
    pixel_view view; // of the frame in hand
} pixel_renderer;

// False if OpenGL has failed since this was last asked.
bool opengl_succeeded(report *log);

// After a failure there is no frame to end.
bool pixel_frame_begin(pixel_renderer *renderer, const scene *world, report *log);

void pixel_frame_draw(const pixel_renderer *renderer, const scene *world, pixel_viewport viewport,
                      mat4s projection);

// False if OpenGL has failed since the last frame.
bool pixel_frame_end(report *log);

#endif
