// The selected light, drawn over a picture.
#ifndef TOOLS_VIEWER_MARKER_H
#define TOOLS_VIEWER_MARKER_H

#include "viewer/canvas.h"
#include "viewer/controls.h"

// A ring, which waits at the picture's edge while the light is out of view, and a dotted line: from
// a point light down to the scene's floor, along a spot's axis, or from a directional light to the
// scene's centre. `area` is where the picture lies.
void marker_draw(image *canvas, canvas_rect area, const controls *state);

#endif
