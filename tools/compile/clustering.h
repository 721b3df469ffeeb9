// Dividing a mesh's faces among clusters.
#ifndef TOOLS_COMPILE_CLUSTERING_H
#define TOOLS_COMPILE_CLUSTERING_H

#include "compile/fixed_mesh.h"

// No cluster spans more units than this along an axis, unless one face does, so that some origin
// brings all of it within 16 bits.
enum { CLUSTER_MAX_SPAN = UINT16_MAX - 4096 };

typedef struct face_clusters {
    uint32_t *faces; // array: every face's index, cluster by cluster
    uint32_t *ends;  // array: where in `faces` each cluster ends
} face_clusters;

// Compact clusters, so that few positions are projected twice and bounds are tight. They come
// in the order of their nodes.
face_clusters cluster_faces(const fixed_mesh *mesh, const mesh_context *context);
void face_clusters_free(face_clusters *clusters);

#endif
