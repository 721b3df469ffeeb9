// The scene's lights, as the shader's uniform block.
#ifndef TOOLS_PIXEL_LIGHTS_H
#define TOOLS_PIXEL_LIGHTS_H

#include <epoxy/gl.h>

#include "pixel/view.h"

// Fills `buffer`, and binds it at uniform binding 0.
bool pixel_lights_upload(GLuint buffer, const scene *world, const pixel_view *view, report *log);

#endif
