// From the polygons that a reader found to a node's meshes.
#ifndef TOOLS_IMPORT_POLYGONS_H
#define TOOLS_IMPORT_POLYGONS_H

#include "import/model_file.h"
#include "import/normals.h"

typedef struct polygon {
    int corner_count; // three or more
    int smoothing;    // its group, for normals that are missing
} polygon;

// All of one material. The pointers are arrays, and the middle two may be null.
typedef struct polygon_list {
    scene_vertex *vertices; // with the file's UVs, and a zero normal where it has none
    float *alphas;          // for each vertex
    bound_vertex *bound;    // for each vertex, of which only the influences are set
    uint32_t *corners;      // indices of vertices, polygon after polygon
    polygon *polygons;
    int material;
    int skin;                   // with `bound`, as the next
    const mat4s *node_matrices; // from each of the model's nodes to its space
} polygon_list;

// Adds parts to `node`, and frees the list. A failure is in the importer's log.
void add_polygons(model_file *file, polygon_list *list, int node);

typedef struct part_range {
    int node;
    ptrdiff_t first, end; // among its parts
} part_range;

void share_parts(model_file *file, part_range range, int node);

#endif
