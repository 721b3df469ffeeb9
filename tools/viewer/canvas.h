// Drawing on an opaque image. Whatever falls outside it is left out.
#ifndef TOOLS_VIEWER_CANVAS_H
#define TOOLS_VIEWER_CANVAS_H

#include "image/image.h"

enum { CANVAS_LINE_HEIGHT = 12 }; // of text at scale 1

typedef struct canvas_rect {
    int x, y, width, height;
} canvas_rect;

// Blends by the paint's alpha.
void canvas_fill(image *canvas, canvas_rect area, rgba paint);

// Without smoothing. `area` must lie inside the canvas.
void canvas_stretch(image *canvas, canvas_rect area, const image *picture);

// One line of printable ASCII.
void canvas_text(image *canvas, int x, int y, int scale, rgba paint, const char *text);
int canvas_text_width(const char *text, int scale);

// Any text as an array of lines that canvas_text can draw, each at most `width` pixels wide. The
// lines are released with free().
char **canvas_wrap(const char *text, int scale, int width);

#endif
