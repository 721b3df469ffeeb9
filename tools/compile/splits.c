#include "compile/splits.h"

#include <stdlib.h>

#include "base/unique.h"

static const float COPLANAR_COSINE = 0.9995f;

// A level's faces are seen from close by, so all but those under this many metres can warp.
static const float LEVEL_EDGE = 0.35f;

// Elsewhere only the faces of a panel do: a flat patch as broad as this share of its model, or an
// upright or level one of this many metres.
static const float PANEL_SHARE = 0.17f, PANEL_BREADTH = 2, UPRIGHT_SINE = 0.002f;
static const float PANEL_EDGE_SHARE = 0.06f; // of the model, for each face of it

// Along an edge under half the fog's range, fog is never wrong by more than an eighth. In a thin,
// distant fog, edges that are short beside its distance are not worth halving either.
static const float FOG_RANGE_SHARE = 0.5f, FOG_DISTANCE_SHARE = 0.4f;

// Faces joined in one plane. Each is at the index of its root.
typedef struct patch {
    float area;
    vec3s normal;
} patch;

static patch *find_patches(const fixed_mesh *mesh, uint32_t *parents) {
    size_t edge_count;
    uint32_t *edges = fixed_edge_ids(mesh, &edge_count);
    uint32_t *last_face = ALLOCATE(uint32_t, edge_count); // plus one
    patch *patches = ALLOCATE(patch, arrlen(mesh->faces));
    for (uint32_t i = 0; i < arrlenu(mesh->faces); i++) {
        vec3s at[3];
        for (int corner = 0; corner < 3; corner++) {
            at[corner] = point_as_floats(mesh->positions[mesh->faces[i].positions[corner]]);
        }
        vec3s across = area_vector(at[0], at[1], at[2]);
        patches[i] = (patch){glms_vec3_norm(across) / 2, glms_vec3_normalize(across)};
        for (uint32_t edge = 0; edge < FACE_EDGES; edge++) {
            uint32_t *last = &last_face[edges[FACE_EDGES * i + edge]];
            uint32_t own = set_root(parents, i), other = *last ? set_root(parents, *last - 1) : own;
            if (other != own &&
                glms_vec3_dot(patches[own].normal, patches[other].normal) > COPLANAR_COSINE) {
                patches[other].area += patches[own].area;
                parents[own] = other;
            }
            *last = face_has_edge(&mesh->faces[i], (int)edge) ? i + 1 : *last;
        }
    }
    free(last_face);
    free(edges);
    return patches;
}

static bool is_seen_large(const patch *flat, float edge, float model_size, bool level,
                          float metre) {
    float breadth = sqrtf(flat->area), rise = fabsf(flat->normal.y);
    bool built = breadth >= PANEL_BREADTH * metre &&
                 (rise < UPRIGHT_SINE || 1 - rise * rise < UPRIGHT_SINE * UPRIGHT_SINE);
    return ((level || built) && edge >= LEVEL_EDGE * metre) ||
           (breadth >= PANEL_SHARE * model_size && edge >= PANEL_EDGE_SHARE * model_size);
}

static bool has_detail(const merged_mesh *merged, const fixed_face *face,
                       const placed_texture *texture) {
    vec2s uvs[3];
    for (int i = 0; i < 3; i++) {
        uvs[i] = merged->vertices[merged->triangles[face->triangles[0]].corners[i]].uv;
    }
    return texture_has_detail(texture, uvs);
}

void mark_warping_faces(fixed_mesh *mesh, const merged_mesh *merged, const mesh_context *context) {
    if (context->world->settings.subdivision < 0) {
        return;
    }
    float metre = (float)context->units_per_metre, size = fixed_mesh_size(mesh);
    uint32_t *parents = sets_create(arrlenu(mesh->faces));
    patch *patches = find_patches(mesh, parents);
    for (uint32_t i = 0; i < arrlenu(mesh->faces); i++) {
        fixed_face *face = &mesh->faces[i];
        const placed_texture *texture = material_texture(context->materials, face->material);
        float edge = fixed_longest_edge(mesh, face);
        face->warps = texture &&
                      is_seen_large(&patches[set_root(parents, i)], edge, size,
                                    context->styles[face->node].level, metre) &&
                      has_detail(merged, face, texture);
    }
    free(patches);
    free(parents);
}

float longest_evenly_fogged(const mesh_context *context) {
    const scene_fog *fog = &context->world->fog;
    return fog->enabled && context->world->settings.subdivision >= 0
               ? fmaxf(FOG_RANGE_SHARE * (fog->far - fog->near), FOG_DISTANCE_SHARE * fog->far) *
                     (float)context->units_per_metre
               : INFINITY;
}

static void mark_fogged_edges(const fixed_mesh *mesh, fixed_face *face, float longest) {
    static const uint8_t bits[3] = {GTL_SPLIT_FOG_0_1, GTL_SPLIT_FOG_1_2, GTL_SPLIT_FOG_2_0};
    for (int i = 0; i < 3 && !face_is_quad(face); i++) {
        if (glms_vec3_distance(point_as_floats(mesh->positions[face->positions[i]]),
                               point_as_floats(mesh->positions[face->positions[(i + 1) % 3]])) >
            longest) {
            face->splits |= bits[i];
            face->flags |= GTL_CLUSTER_SPLITS;
        }
    }
}

void mark_split_edges(fixed_mesh *mesh, float longest_in_fog) {
    for (ptrdiff_t i = 0; i < arrlen(mesh->faces); i++) {
        mark_fogged_edges(mesh, &mesh->faces[i], longest_in_fog);
    }
    size_t edge_count, count = FACE_EDGES * arrlenu(mesh->faces);
    uint32_t *edges = fixed_edge_ids(mesh, &edge_count);
    bool *splits = ALLOCATE(bool, edge_count);
    for (size_t i = 0; i < count; i++) {
        splits[edges[i]] |= mesh->faces[i / FACE_EDGES].warps;
    }
    for (size_t i = 0; i < count; i++) {
        fixed_face *face = &mesh->faces[i / FACE_EDGES];
        int edge = (int)(i % FACE_EDGES);
        if (splits[edges[i]] && face_has_edge(face, edge)) {
            face->splits |= (uint8_t)(1 << edge);
            face->flags |= GTL_CLUSTER_SPLITS;
        }
    }
    free(splits);
    free(edges);
}
