// How a draw's tolerance rises when it has more to subdivide than it may.
#ifndef SRC_FACE_TOLERANCE_H
#define SRC_FACE_TOLERANCE_H

#include "face/cut.h"

// Raises the queue's tolerance until the pieces that its faces seem to need are to be had.
void gtl_fit_tolerance(cutter *cut);

#endif
