// Tells detail, which a smaller image would lose, from flat colours and even gradients.
#ifndef TOOLS_TEXTURE_DETAIL_H
#define TOOLS_TEXTURE_DETAIL_H

#include "texture/request.h"

// In 255ths. Neighbouring pixels this far apart are a step of the GPU's apart.
enum { SHARP_STEP = 8 };

// Positions along both axes. The ends are excluded.
typedef struct pixel_rect {
    int first[2], end[2];
} pixel_rect;

// Whether a triangle lies on both sides of a sharp step within `area`. `seen` is as coverage_of
// gives it for these axes.
bool shows_detail(const texture_request *request, const texture_axis axes[2], const bool *seen,
                  pixel_rect area);

// All that the axes store.
pixel_rect stored_rect(const texture_axis axes[2]);

#endif
