// The steps of read_gltf.
#ifndef TOOLS_IMPORT_GLTF_PARTS_H
#define TOOLS_IMPORT_GLTF_PARTS_H

#include "import/gltf/accessors.h"
#include "scene/pose.h"

// The names of a node's parts, in the order of a track's curves.
static const char *const gltf_pose_keys[] = {"translation", "rotation", "scale", NULL};

// The model's material for the file's `index`, which may be null.
int gltf_material(gltf_document *gltf, const json_t *index);

// Refuses damaged ones, used or not.
void gltf_check_skins(gltf_document *gltf);

// Gives the model's `node` the mesh of the file's `source`. `places` has the model's index for
// each of the file's nodes, and `matrices` lead from the model's nodes to its space.
void gltf_add_mesh(gltf_document *gltf, json_t *source, int node, const int *places,
                   const mat4s *matrices);

// `rest` has the pose of each of the model's nodes.
void gltf_add_clips(gltf_document *gltf, const int *places, const node_pose *rest);

#endif
