// Clipping in view space, at the near plane and the GPU's limits.
#ifndef SRC_FACE_CLIP_H
#define SRC_FACE_CLIP_H

#include "face/cut.h"

// Gives the face's corners in view space, and returns how many of its triangles look toward the
// eye.
uint32_t gtl_place_corners(gtl_gte *gte, const face_run *run, const gtl_cluster *cluster,
                           uint32_t index, gtl_point at[4]);

// Draws what shows of the face, and counts it.
void gtl_clip_face(gtl_gte *gte, cutter *cut, const face_run *run, const gtl_cluster *cluster,
                   uint32_t index);

clip_function gtl_clip_triangle;

#endif
