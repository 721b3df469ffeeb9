// Clipping in view space, at the near plane and the GPU's limits.
#ifndef SRC_FACE_CLIP_H
#define SRC_FACE_CLIP_H

#include "face/cut.h"

// How many of the face's triangles look toward the eye. `unsure` says whether a corner is.
uint32_t gtl_count_facing(gtl_gte *gte, const face_run *run, const gtl_cluster *cluster,
                          uint32_t index, bool unsure);

// Draws what shows of the face, and counts it as pieces.
void gtl_clip_face(gtl_gte *gte, cutter *cut, const face_run *run, const gtl_cluster *cluster,
                   uint32_t index);

// Whether a face that the GTE projected is so thin on screen that rounding decides its side.
bool gtl_is_sliver(const face_run *run, const gtl_face *face);

#endif
