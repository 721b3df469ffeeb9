// The vertices that clipping and subdivision make, and the polygons between them.
#ifndef SRC_FACE_PIECE_H
#define SRC_FACE_PIECE_H

#include "cop2/bisect_layout.h"
#include "face/faces.h"
#include "face/space.h"
#include "math/matrix_words.h"

enum { NEAREST = GTL_NEAREST_DEPTH << FRACTION_BITS };

typedef struct piece_vertex {
    polygon_corner out;
    int32_t x, y, z; // in view space, with FRACTION_BITS
    uint32_t shade;
    uint32_t uv;    // U and V with 8 fraction bits, in the two halves
    uint32_t marks; // OUTSIDE_ bits, where OUTSIDE_UNSURE means that it needs clipping
} piece_vertex;

// All that it takes to make pieces, together so that it can lie in the scratchpad.
typedef struct piece_writer {
    gtl_gte *gte;
    const gtl_view *view;
    gtl_view_screen screen;
    gtl_view_fog fog;
    int32_t nearest_depth, draw_distance;
    gtl_draw_list *list;
    uint32_t winding, style;
    polygon_texture texture;
    int32_t pieces_left;
    uint32_t *slot;
} piece_writer;

// Draws what shows of a triangle with a corner that needs clipping. Changes V0 and TR.
typedef void clip_function(piece_writer *writer, const piece_vertex *a, const piece_vertex *b,
                           const piece_vertex *c);

// Sets the fields up to `list`.
void gtl_piece_writer_init(piece_writer *writer, gtl_gte *gte, const gtl_view *view,
                           gtl_draw_list *list);

// Sets a vertex's marks and what is drawn of it from its other fields. Changes V0 and TR.
void gtl_finish_vertex(const piece_writer *writer, piece_vertex *vertex);

// The same for a face's corner at this position. One that the GTE projected truly for the plain
// loop stays on that very pixel.
void gtl_finish_corner(const piece_writer *writer, piece_vertex *vertex);

static inline void set_corner(piece_vertex *vertex, gtl_point at, uint32_t shade, uint32_t uv) {
    vertex->x = at.x * (1 << FRACTION_BITS);
    vertex->y = at.y * (1 << FRACTION_BITS);
    vertex->z = at.z * (1 << FRACTION_BITS);
    vertex->shade = shade;
    vertex->uv = (uv & 0xFF) << 8 | (uv & 0xFF00) << 16;
}

// Culls a quad, or a triangle if `d` is null, and draws what shows in the writer's slot.
void gtl_write_piece(piece_writer *writer, const piece_vertex *a, const piece_vertex *b,
                     const piece_vertex *c, const piece_vertex *d);

#endif
