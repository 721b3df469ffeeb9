// Faces that the plain loop cannot draw: those to be clipped or subdivided.
#ifndef SRC_CUT_CUT_H
#define SRC_CUT_CUT_H

#include "mesh/draw.h"

// Sets OUTSIDE_SPLIT for each face that has an edge to halve, and perhaps a few more. Returns
// whether there was any. The cluster has GTL_CLUSTER_SPLITS.
bool gtl_mark_faces_to_split(const mesh_draw *draw, const gtl_cluster *cluster);

// Draws the faces that were put off.
void gtl_cut_faces(gtl_gte *gte, const mesh_draw *draw, const gtl_cluster *cluster,
                   const gtl_face *const *faces, uint32_t count);

#endif
