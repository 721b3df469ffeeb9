#include "compile/solid.h"

#include <stdlib.h>

#include "base/unique.h"

// Faces joined by edges. Each is at the index of its root.
typedef struct shell {
    double volume;
    bool leaks;
} shell;

typedef struct edge_use {
    uint32_t face;
    int balance; // uses in one direction less uses in the other
} edge_use;

// Six times that of the pyramid from the origin; positive where the front faces away from it.
static double signed_volume(const fixed_mesh *mesh, const fixed_face *face) {
    gtl_point a = mesh->positions[face->positions[0]], b = mesh->positions[face->positions[2]],
              c = mesh->positions[face->positions[1]];
    return a.x * ((double)b.y * c.z - (double)b.z * c.y) +
           a.y * ((double)b.z * c.x - (double)b.x * c.z) +
           a.z * ((double)b.x * c.y - (double)b.y * c.x);
}

// It lies on another face, so it belongs to that one's shell without opening or closing it.
static bool is_overlay(const scene *world, const fixed_face *face) {
    return world->materials[face->material].additive;
}

void mark_solid_faces(fixed_mesh *mesh, const scene *world) {
    // The console looks for the eye within one of the pack's meshes, which must hold all the shell.
    if (fixed_mesh_size(mesh) > UINT16_MAX) {
        return;
    }
    uint32_t face_count = (uint32_t)arrlen(mesh->faces);
    shell *shells = ALLOCATE(shell, face_count);
    uint32_t *parents = sets_create(face_count);
    uint64_t *keys = ALLOCATE(uint64_t, 3 * face_count);
    for (uint32_t i = 0; i < 3 * face_count; i++) {
        const uint32_t *positions = mesh->faces[i / 3].positions;
        keys[i] = edge_key_of(positions[i % 3], positions[(i + 1) % 3]);
    }
    size_t edge_count;
    uint32_t *edges = unique_ids(keys, 3 * face_count, sizeof *keys, &edge_count);
    edge_use *uses = ALLOCATE(edge_use, edge_count);
    for (uint32_t i = 0; i < 3 * face_count; i++) {
        bool forward = mesh->faces[i / 3].positions[i % 3] == keys[i] >> 32;
        uses[edges[i]].face = i / 3;
        if (!is_overlay(world, &mesh->faces[i / 3])) {
            uses[edges[i]].balance += forward ? 1 : -1;
        }
    }
    for (uint32_t i = 0; i < 3 * face_count; i++) {
        uint32_t other = set_root(parents, uses[edges[i]].face);
        parents[set_root(parents, i / 3)] = other;
    }
    for (uint32_t i = 0; i < face_count; i++) {
        if (is_overlay(world, &mesh->faces[i])) {
            continue;
        }
        shell *root = &shells[set_root(parents, i)];
        const uint32_t *edge = &edges[3 * i];
        root->volume += signed_volume(mesh, &mesh->faces[i]);
        root->leaks |= uses[edge[0]].balance || uses[edge[1]].balance || uses[edge[2]].balance ||
                       mesh->faces[i].node != mesh->faces[root - shells].node ||
                       world->materials[mesh->faces[i].material].alpha_mode != ALPHA_OPAQUE;
    }
    for (uint32_t i = 0; i < face_count; i++) {
        const shell *root = &shells[set_root(parents, i)];
        if (world->materials[mesh->faces[i].material].two_sided && !root->leaks &&
            root->volume > 0) {
            mesh->faces[i].flags |= GTL_CLUSTER_SOLID;
        }
    }
    free(uses);
    free(edges);
    free(keys);
    free(parents);
    free(shells);
}
