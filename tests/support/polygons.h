// Reads a draw list back, by the GPU's own rules.
#ifndef TESTS_SUPPORT_POLYGONS_H
#define TESTS_SUPPORT_POLYGONS_H

#include <gtelight/gtelight.h>

typedef struct polygon {
    int slot;
    unsigned command;
    int corner_count;
    gtl_xy screen[4];
    gtl_color colors[4];
    gtl_uv uvs[4];
    uint16_t palette, page;
    uint32_t window; // in force while it is drawn
} polygon;

// Calls `visit` for each polygon in drawing order, and returns how many there were. Fails the test
// on a malformed chain, a triangle that the GPU would drop, or a texture window left set.
int visit_polygons(const gtl_draw_list *list, void (*visit)(const polygon *, void *),
                   void *context);

// The same, into an array.
int read_polygons(const gtl_draw_list *list, polygon *out, int capacity);

#endif
