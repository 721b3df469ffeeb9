// Finding the faces of a cluster that have an edge to halve.
#ifndef SRC_FACE_SPLIT_SEARCH_H
#define SRC_FACE_SPLIT_SEARCH_H

#include "face/cut.h"

typedef struct found_face {
    GTL_WORD_ALIGNED uint8_t index;
    uint8_t splits;
    uint8_t stray; // pixels: about its worst edge's
    bool unsure;   // a corner is
} found_face;

// Finds all that are in view, whichever way they look, and a few more. Returns how many.
uint32_t gtl_find_split_faces(const cutter *cut, const face_run *run, const gtl_cluster *cluster,
                              found_face found[CUT_FACES]);

#endif
