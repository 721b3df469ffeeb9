// The loop that finds a cluster's faces whose edges may stray too far.
#ifndef SRC_FACE_STRAYS_H
#define SRC_FACE_STRAYS_H

#include "cop2/bisect_layout.h"
#include "vertex/cache.h"

typedef struct stray_search {
    const vertex_cache *cache;
    const gtl_face *faces, *end; // at least one, and no more than 256
    uint32_t deepest;            // no face is wanted whose corner 1 is deeper
    uint32_t weight; // no edge strays unless this times its span exceeds its nearer depth squared
    int32_t even_fog_span;
    uint32_t tolerance;
} stray_search;

typedef struct found_face {
    GTL_WORD_ALIGNED uint8_t index;
    uint8_t unsure; // OUTSIDE_UNSURE if a corner is
    uint16_t stray; // about its worst edge's, in pixels up to MOST_STRAY; 0 if within the tolerance
} found_face;

// Lists the faces in view that stray, have an unsure corner or span more than `even_fog_span`,
// whichever way they look. Returns the list's end.
found_face *gtl_find_strays(const stray_search *search, found_face *found);

#endif
