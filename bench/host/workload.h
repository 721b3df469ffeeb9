// The scene that every contender works on.
#ifndef BENCH_HOST_WORKLOAD_H
#define BENCH_HOST_WORKLOAD_H

#include <gtelight/batch.h>

// A turned model in front of the camera, under three lights and some fog.
void load_scene(gtl_gte *gte);

// The scene's light with Blinn-Phong highlights at shininess 32, for a distant viewer: from its
// first light alone, or from all three.
void light_with_one_highlight(gtl_gte *gte, const gtl_vertex_batch *batch);
void light_with_three_highlights(gtl_gte *gte, const gtl_vertex_batch *batch);

// Seeded points in a cube, with unit normals and a tint each. They live until exit.
gtl_vertex_batch make_vertices(size_t count);

void clear_results(const gtl_vertex_batch *batch);
uint64_t hash_results(const gtl_vertex_batch *batch);

#endif
