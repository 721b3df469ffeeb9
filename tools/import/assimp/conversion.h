// The state and the steps of convert_model, which runs in the child process.
#ifndef TOOLS_IMPORT_ASSIMP_CONVERSION_H
#define TOOLS_IMPORT_ASSIMP_CONVERSION_H

#include <assimp/scene.h>

#include "import/assimp/convert.h"

// The console blends whole triangles, so each takes its corners' mean alpha, in this many steps.
enum { ALPHA_STEPS = 8 };

typedef struct converted_material {
    bool done;
    parsed_material parsed;
    int indices[ALPHA_STEPS + 1]; // in the model, for each vertex alpha; or SCENE_NONE
    unsigned uv_set;
    mat3s uv_transform;
} converted_material;

// Meshes, materials and images are converted when something first uses them.
typedef struct conversion {
    model_file *file;
    const struct aiScene *source;
    parsed_model *out;
    const struct aiNode **origins; // array: one for each of the model's nodes
    text_index *nodes_by_name;     // by assimp's name: the last that has it
    int *namesakes;                // array: for each node, the one before it with its name, or -1
    mat4s *world_matrices;
    converted_material *materials; // by assimp's index
    scene_part **parts;            // by assimp's index of a mesh: an array
    text_index *images;            // by the naming file and assimp's name
    size_t triangles;
} conversion;

// A failure is in the file's log.
void convert_model(model_file *file, parsed_model *out);

// Triangulated, with every index in range. Null after a failure.
const struct aiScene *read_with_assimp(model_file *file);

bool convert_nodes(conversion *work);
bool convert_material(conversion *work, unsigned index);
void convert_finish(conversion *work, const struct aiMaterial *source, const material_note *note,
                    parsed_material *parsed);
void convert_fixtures(conversion *work);

// The model's index for a converted material, faded to `step` of ALPHA_STEPS.
int faded_material(conversion *work, unsigned index, int step);

// The model's index for the image that assimp calls `name`, or SCENE_NONE if that is empty.
int convert_image(conversion *work, const char *name, const char *named_in);

// Gives `node` the parts of assimp's mesh `index`.
bool convert_mesh(conversion *work, unsigned index, int node);

// Moves the vertices of a mesh on `node` to where its morph weights and joints put them.
void apply_rest_pose(conversion *work, const struct aiMesh *mesh, int node, scene_vertex *vertices);

// Of the file as a whole. Null where it is absent or of another type.
const void *find_metadata(const conversion *work, const char *key, aiMetadataType type);

// A material's property. Absent text is empty.
float number_or(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                float absent);
struct aiString text_of(const struct aiMaterial *material, const char *key, unsigned type,
                        unsigned index);

// From linear light or from a display value, to a display value between 0 and 1.
vec3s display_color(struct aiColor4D color, bool linear);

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
