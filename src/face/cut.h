// Faces that the plain loop cannot draw: those to be clipped or subdivided.
//
// No crack opens, because every decision about an edge, and every point made on it, follows from
// its two ends alone: the face on its other side, in whatever cluster, comes to the same.
#ifndef SRC_FACE_CUT_H
#define SRC_FACE_CUT_H

#include "face/faces.h"

// What the cutting in one draw call shares.
typedef struct cutter {
    const gtl_view *view;
    uint32_t stretch;    // the frame's
    bool wide;           // the cluster, as SPHERE_WIDE
    int32_t pieces_left; // of the view's `max_pieces`
} cutter;

// From U and V with 8 fraction bits, in the two halves, to a byte each.
static inline uint32_t rounded_uv(uint32_t uv) {
    uv += 0x00800080;
    return (uv >> 8 & 0xFF) | (uv >> 16 & 0xFF00);
}

// Sets OUTSIDE_SPLIT for each face that has an edge to halve, and perhaps a few more. Returns
// whether there was any. The cluster has GTL_CLUSTER_SPLITS.
bool gtl_mark_faces_to_split(const cutter *cut, const face_run *run, const gtl_cluster *cluster);

// Draws all the faces of a cluster with marked positions, and counts all but those out of view.
// Returns whether the cache still holds the cluster.
bool gtl_draw_marked_faces(gtl_gte *gte, cutter *cut, face_run *run, const gtl_cluster *cluster);

#endif
