// A polygon on its way through subdivision and clipping.
//
// No crack opens, because every decision about an edge, and every vertex made on it, follows from
// its two ends alone: the face on its other side, in whatever cluster, comes to the same.
#ifndef SRC_CUT_PIECE_H
#define SRC_CUT_PIECE_H

#include "mesh/faces.h"

enum {
    FRACTION_BITS = 4, // of view-space coordinates
    LEVEL_SHIFT = 8,
    NEAREST = GTL_NEAREST_DEPTH << FRACTION_BITS,
};

typedef struct cut_vertex {
    polygon_corner
        out; // valid unless it is OUTSIDE_UNSURE, which here means that it needs clipping
    int32_t x, y, z;
    uint32_t shade;
    uint32_t uv;    // U and V with 8 fraction bits, in the two halves
    uint32_t marks; // OUTSIDE_ bits, and above them how many halvings made it
} cut_vertex;

// What the pieces of one face share.
typedef struct cutter {
    gtl_gte *gte;
    const gtl_view *view;
    const face_run *run;
    uint32_t *slot;
    unsigned style;
    uint32_t pieces_left; // of the view's `max_pieces`
    uint32_t reserve;     // of those, what subdivision leaves for clipping
} cutter;

// Sets the marks and the screen position from the coordinates. Changes TR and V0.
void gtl_cut_project(const cutter *cut, cut_vertex *vertex);

// Sets the colours and the UV that are drawn.
static inline void finish_vertex(const cutter *cut, cut_vertex *vertex) {
    uint32_t fog = 0;
    if (cut->style & STYLE_FOGGED) {
        fog = fog_weight(&cut->view->fog_ramp, vertex->z >> FRACTION_BITS);
    }
    color_corner(cut->gte, cut->style, vertex->shade, fog, &vertex->out);
    uint32_t rounded = vertex->uv + 0x00800080;
    vertex->out.uv = (rounded >> 8 & 0xFF) | (rounded >> 16 & 0xFF00);
}

// Corners are ordered as a gtl_face's, and `d` is null in a triangle.

// Culls it, and draws what shows. No corner needs clipping.
void gtl_cut_emit(cutter *cut, const cut_vertex *a, const cut_vertex *b, const cut_vertex *c,
                  const cut_vertex *d);

void gtl_cut_clip(cutter *cut, const cut_vertex *a, const cut_vertex *b, const cut_vertex *c);

// Subdivides where the GTL_SPLIT_ bits allow, then clips and draws.
void gtl_cut_split(cutter *cut, const cut_vertex *a, const cut_vertex *b, const cut_vertex *c,
                   const cut_vertex *d, unsigned allowed);

#endif
