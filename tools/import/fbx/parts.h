// The steps of read_fbx. Only this folder knows assimp.
#ifndef TOOLS_IMPORT_FBX_PARTS_H
#define TOOLS_IMPORT_FBX_PARTS_H

#include <assimp/scene.h>
#include <string.h>

#include "import/polygons.h"
#include "scene/pose.h"

// An stb_ds map of what assimp does not tell: from "mesh\nshape" to the weight of that shape key,
// and from a material's name to the strength of its emission.
typedef struct fbx_factor {
    char *key;
    float value;
} fbx_factor;

// A pass over the records before assimp sees them. It refuses a file that is cut off, past a limit
// or something else. Whatever the result, `factors` is released with shfree().
bool survey_fbx(model_file *file, bytes content, fbx_factor **factors);

// It runs in a process of its own, and so releases nothing.
void convert_fbx(model_file *file, bytes content, fbx_factor *factors);

typedef struct fbx_node {
    const struct aiNode *source;
    int namesake; // the last node before it with its name, or SCENE_NONE
    bool hidden;
    mat4s geometric; // moves its mesh, and not its children
} fbx_node;

typedef struct conversion {
    model_file *file;
    fbx_factor *factors;
    const struct aiScene *source;
    bool from_blender;
    mat4s to_scene;            // from the file's axes and units
    fbx_node *nodes;           // array: one for each of the model's
    text_index *nodes_by_name; // the last that has it
    mat4s *matrices;           // from each node to the model's space
    part_range *last_uses;     // for each of assimp's meshes
} conversion;

// assimp splits a node with pivots into a chain of its own making, with this in their names. Its
// option to leave them out gets geometric transforms wrong.
static inline bool is_pivot(const struct aiNode *node, const char *kind) {
    const char *mark = strstr(node->mName.data, "_$AssimpFbx$_");
    return mark && strncmp(mark + strlen("_$AssimpFbx$_"), kind, strlen(kind)) == 0;
}

// The model's materials get assimp's indices.
void convert_materials(conversion *work);
void convert_mesh(conversion *work, unsigned index, int node);
void convert_clips(conversion *work);

static inline vec3s to_vec3(struct aiVector3D vector) {
    return (vec3s){{vector.x, vector.y, vector.z}};
}

static inline mat4s to_mat4(struct aiMatrix4x4 m) {
    return (mat4s){.raw = {{m.a1, m.b1, m.c1, 0},
                           {m.a2, m.b2, m.c2, 0},
                           {m.a3, m.b3, m.c3, 0},
                           {m.a4, m.b4, m.c4, 1}}};
}

#endif
