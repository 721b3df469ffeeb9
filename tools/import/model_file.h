// A model on its way from its file to the scene. Each format's reader fills one.
#ifndef TOOLS_IMPORT_MODEL_FILE_H
#define TOOLS_IMPORT_MODEL_FILE_H

#include "import/importer.h"

// The console blends whole triangles, so each takes its corners' mean alpha, in this many steps.
enum { ALPHA_STEPS = 8 };

// The share of light that most things but metal reflect when seen head on.
#define PLAIN_REFLECTANCE 0.04f

// What a file can hold that would change the picture, and is not used.
typedef enum omission_kind {
    OMITTED_NORMAL_MAP,
    OMITTED_OCCLUSION_MAP,
    OMITTED_SPECULAR_MAP,
    OMITTED_TEXTURE,
    OMITTED_MAP_UVS,
    OMITTED_COLOR,
    OMITTED_ALPHA,
    OMITTED_LINES,
    OMITTED_NORMALS,
    OMITTED_UVS,
    OMITTED_WINDING,
    OMITTED_CROSSING,
    OMITTED_LIGHT,
    OMITTED_CAMERA,
    OMITTED_SHAPE_CLIP,
    OMISSION_KINDS,
} omission_kind;

typedef struct omission {
    omission_kind kind;
    char subject[96]; // such as `node "Sun"`
} omission;

typedef enum map_kind { MAP_COLOR, MAP_EMISSION, MAP_OPACITY, MAP_ROUGHNESS, MAP_KINDS } map_kind;

typedef struct model_image {
    char *name;     // as the model writes it, or for messages if it is embedded
    char *named_in; // the file that its path starts from; null if it is embedded
    bytes embedded; // borrowed
} model_image;

typedef struct model_material {
    scene_material plain; // with no textures, and no highlight from the three numbers below
    float roughness, metallic, reflectance;
    int maps[MAP_KINDS];    // among the model's images, or SCENE_NONE
    mat3s uv_transform;     // from the file's UVs to the scene's
    bool alpha_may_cut;     // the format does not say whether its colour map's alpha counts
    unsigned omissions;     // a bit for each omission_kind
    int faded[ALPHA_STEPS]; // its copy for each lower vertex alpha, or 0
} model_material;

typedef struct model_file {
    importer *into;
    const char *path;
    char **folders;   // array: those that it may read
    uint8_t **blocks; // array of memory that is released with it
    size_t triangles, triangulating_steps;

    // Indices count from the start of these arrays. `content` has nodes, meshes, skins and clips.
    scene content;
    attachment *attachments;
    model_material *materials;
    model_image *images;
    omission *omissions;
} model_file;

// Reports "path:line: cause", without the line if that is 0. Always false.
bool model_refuse(const model_file *file, int line, const char *cause, ...)
    __attribute__((format(printf, 3, 4)));

bool model_check_limit(const model_file *file, size_t count, size_t limit, const char *things);

// `kind`, `name` and `number` are as for label_of. With a null `kind`, it concerns the whole file.
void model_omit(model_file *file, omission_kind what, const char *kind, const char *name,
                int number);
void model_omit_on_node(model_file *file, omission_kind what, int node);
void model_warn_of_omissions(const model_file *file);

// The path of a file that `referrer` names, or null after a warning, or if it `is_needed` an
// error. `noun` says what it is for. Released with free().
char *model_find(const model_file *file, const char *referrer, const char *name, const char *noun,
                 bool is_needed);

// Each returns the new one's index. A material starts white and rough, with V running upward.
int model_add_node(model_file *file, const char *name, int parent, mat4s local);
int model_add_material(model_file *file, const char *name);
int model_add_image(model_file *file, const char *name, const char *named_in);

// Refuses a light or a camera with a number that is not finite.
void model_attach(model_file *file, attachment attached);

// Scales, then moves, in a UV space whose V runs up from the image's bottom.
mat3s uv_transform_from_bottom(vec2s scale, vec2s offset);

// From linear light to a display value, which may be above 1.
vec3s display_color(vec3s linear);

#endif
