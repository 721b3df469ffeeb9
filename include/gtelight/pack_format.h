// The records of a pack file, little-endian and aligned to 4. Clusters, materials and the
// geometry arrays are stored as <gtelight/mesh.h> declares them.
#ifndef GTELIGHT_PACK_FORMAT_H
#define GTELIGHT_PACK_FORMAT_H

#include <gtelight/mesh.h>

#define GTL_PACK_MAGIC 0x504C5447u // "GTLP"
#define GTL_PACK_VERSION 1u

#define GTL_NO_NODE (-1)

// Rigid: the compiler moves a model's scales and mirrors into its meshes.
typedef struct gtl_node {
    gtl_transform local; // to the parent's space; its translation is the pivot
    gtl_transform rest;  // to the pack's space
    int32_t parent;      // an earlier node, or GTL_NO_NODE
    uint32_t name;       // offset into the names
    uint32_t first_mesh, mesh_count;

    // 1 if its meshes are stored in the pack's space, not its own. Pieces of one surface are, since
    // any rounding of a transform would open a crack between them.
    uint32_t in_place;
} gtl_node;

typedef struct gtl_pack_mesh {
    uint32_t first_cluster, cluster_count;
    uint32_t triangle_count;
    gtl_sphere bounds;
    gtl_vec3 origin;
} gtl_pack_mesh;

// An image or a palette, and where in VRAM it belongs.
typedef struct gtl_pack_texture {
    gtl_rect rect;       // width * height is even
    uint32_t first_word; // of its pixels, in the texels
} gtl_pack_texture;

typedef struct gtl_pack_scene {
    gtl_camera camera;
    gtl_point target; // what the camera looks at
    gtl_rect viewport;
    gtl_point centre; // of a sphere that holds every mesh at rest
    uint32_t radius;
    uint32_t sorting_reach; // no face sorts farther than this before or behind any point of itself
    uint32_t units, metres; // this many units make that many metres
    int32_t ambient[3];
    gtl_fog fog;
    gtl_piece_limits limits;
    uint32_t local_viewer;  // 1 or 0
    gtl_light_source torch; // in the camera's space; black for none
    gtl_color background;
    uint32_t draw_mode;  // a GP0(E1h) word: whether to dither
    uint32_t slot_count; // of the ordering table with which the preview and the player draw it
} gtl_pack_scene;

// Each array's name and element, in file order. The texels are last, so that they can be freed.
#define GTL_PACK_ARRAYS(X)                                                                         \
    X(nodes, gtl_node)                                                                             \
    X(meshes, gtl_pack_mesh)                                                                       \
    X(clusters, gtl_cluster)                                                                       \
    X(materials, gtl_material)                                                                     \
    X(positions, gtl_vec3)                                                                         \
    X(normals, gtl_vec3)                                                                           \
    X(tints, gtl_color)                                                                            \
    X(baked, gtl_color)                                                                            \
    X(faces, gtl_face)                                                                             \
    X(uvs, gtl_face_uvs)                                                                           \
    X(nudges, int16_t)                                                                             \
    X(splits, uint8_t)                                                                             \
    X(lights, gtl_light)                                                                           \
    X(sources, gtl_light_source)                                                                   \
    X(shines, gtl_shine)                                                                           \
    X(names, char)                                                                                 \
    X(textures, gtl_pack_texture)                                                                  \
    X(texels, uint32_t)

typedef struct gtl_pack_array {
    uint32_t offset; // in bytes from the header's start
    uint32_t count;
} gtl_pack_array;

typedef struct gtl_pack_header {
    uint32_t magic, version;
    uint32_t size; // of the whole pack, in bytes
#define GTL_PACK_ARRAY_FIELD(name, type) gtl_pack_array name;
    GTL_PACK_ARRAYS(GTL_PACK_ARRAY_FIELD)
#undef GTL_PACK_ARRAY_FIELD
    gtl_pack_scene scene;
} gtl_pack_header;

#endif
