// What waits in the queue of faces to subdivide. Each record lies below the one before it.
#ifndef SRC_FACE_SPLIT_QUEUE_H
#define SRC_FACE_SPLIT_QUEUE_H

#include "face/cut.h"

// What the faces after it share. It is the same size on a PC as on the console.
typedef struct __attribute__((may_alias)) queued_cluster {
    matrix_words rotation;
    column translation;
    uint32_t positions[2]; // the low and the high word of their address
    polygon_texture texture;
    column far_color;
    uint32_t style, winding;
    uint32_t face_count;
} queued_cluster;

// A triangle or a quad, as a gtl_face, but never with a crease.
typedef struct __attribute__((may_alias)) queued_face {
    uint32_t corners[4]; // each a lit shade, with the position's index in place of its code
    uint32_t uvs[2];
    uint32_t traits; // its lines, and the TRAIT_ fields
} queued_face;

// The queue counts against `max_pieces`, so that a buffer of gtl_mesh_max_words holds it too.
enum { FEWEST_PIECE_WORDS = 7, CLUSTER_PIECES = 3, FACE_PIECES = 1 };
GTL_STATIC_ASSERT(sizeof(queued_cluster) <= sizeof(uint32_t[CLUSTER_PIECES][FEWEST_PIECE_WORDS]) &&
                      sizeof(queued_face) <= sizeof(uint32_t[FACE_PIECES][FEWEST_PIECE_WORDS]),
                  "the records fit the pieces that they are charged");

// As the cutter's `queue_faces`.
void gtl_queue_faces(gtl_gte *gte, cutter *cut, const face_run *run, const gtl_cluster *cluster,
                     face_set *queued);

#endif
