#include "viewer/layout.h"

// Whole multiples keep the dither pattern even, and are worth a border up to this share.
static const double BORDER = 0.2;

pane_layout layout_panes(shown_pipelines pipelines, int window_width, int window_height,
                         int ps1_width, int ps1_height) {
    if (pipelines == SHOW_PIXEL) {
        return (pane_layout){.pixel = {0, 0, window_width, window_height}};
    }
    int count = pipelines == SHOW_BOTH ? 2 : 1, room = window_width / count;
    double scale = fmin((double)room / ps1_width, (double)window_height / ps1_height);
    scale = floor(scale) >= scale * (1 - BORDER) ? floor(scale) : scale;
    int width = (int)lrint(ps1_width * scale), height = (int)lrint(ps1_height * scale);
    canvas_rect ps1 = {(window_width - count * width) / 2, (window_height - height) / 2, width,
                       height};
    return (pane_layout){ps1, {ps1.x + width, ps1.y, count == 2 ? width : 0, height}};
}
