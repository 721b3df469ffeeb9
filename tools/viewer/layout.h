// Where the pictures go in the window.
#ifndef TOOLS_VIEWER_LAYOUT_H
#define TOOLS_VIEWER_LAYOUT_H

#include "viewer/canvas.h"
#include "viewer/controls.h"

// One that is not shown has no width.
typedef struct pane_layout {
    canvas_rect ps1, pixel;
} pane_layout;

// The console's picture keeps its aspect, and so does the per-pixel one beside it.
pane_layout layout_panes(shown_pipelines pipelines, int window_width, int window_height,
                         int ps1_width, int ps1_height);

#endif
