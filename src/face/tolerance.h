// How a draw's tolerance rises when it has more to subdivide than it may.
#ifndef SRC_FACE_TOLERANCE_H
#define SRC_FACE_TOLERANCE_H

#include "face/cut.h"

// What is left for more faces and for halving them. An eighth of the limit is kept for the clipper.
static inline int32_t spare_pieces(const cutter *cut) {
    return cut->pieces_left - cut->queue.reserved - (int32_t)(cut->view->limits.max_pieces / 8);
}

// What stands for the stray of a face that reaches past the GPU's limits, from its corners in view
// space.
uint16_t gtl_stray_of_large_face(const gtl_view *view, const gtl_point corners[4]);

// Raises the queue's tolerance until the pieces that its faces seem to need are to be had. The draw
// has yet to come to so many of its triangles.
void gtl_fit_tolerance(cutter *cut, uint32_t triangles_to_come);

#endif
