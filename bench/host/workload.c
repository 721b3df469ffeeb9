#include "workload.h"

#include <gtelight/highlight.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "support/random.h"

static void load_matrix(gtl_gte *gte, unsigned reg, const int16_t elements[10],
                        const int32_t offset[3]) {
    for (unsigned i = 0; i < 5; i++) {
        gtl_gte_write(gte, reg + i, gtl_pair_word(elements[2 * i], elements[2 * i + 1]));
    }
    for (unsigned i = 0; i < 3; i++) {
        gtl_gte_write(gte, reg + 5 + i, (uint32_t)offset[i]);
    }
}

void load_scene(gtl_gte *gte) {
    gtl_gte_init(gte);
    load_matrix(gte, GTL_RT, (int16_t[10]){3547, 0, 2048, 700, 3849, -1213, -1924, 1401, 3333},
                (int32_t[]){40, -25, 3000});
    load_matrix(gte, GTL_LLM, (int16_t[10]){-2365, -2365, -2365, 3547, 0, -2048, 0, -2896, 2896},
                (int32_t[]){400, 400, 500});
    load_matrix(gte, GTL_LCM, (int16_t[10]){4096, 1000, 1600, 3700, 1200, 1600, 3200, 1800, 1600},
                (int32_t[]){256, 384, 640});
    gtl_gte_write(gte, GTL_OFX, 160 << 16);
    gtl_gte_write(gte, GTL_OFY, 120 << 16);
    gtl_gte_write(gte, GTL_H, 290);
    gtl_gte_write(gte, GTL_DQA, (uint32_t)-1300);
    gtl_gte_write(gte, GTL_DQB, 15000000);
}

static void light_with_highlights(gtl_gte *gte, const gtl_vertex_batch *batch, int light_count) {
    static const gtl_light lights[3] = {{{-2365, -2365, -2365, 0}, {4096, 3700, 3200}},
                                        {{3547, 0, -2048, 0}, {1000, 1200, 1800}},
                                        {{0, -2896, 2896, 0}, {1600, 1600, 1600}}};
    static gtl_highlight_table table;
    static gtl_surface surfaces[4];
    static bool prepared[4];
    if (!prepared[light_count]) {
        gtl_light_rig rig = {.ambient = {400, 400, 500}};
        memcpy(rig.lights, lights, (size_t)light_count * sizeof *lights);
        gtl_highlight_table_init(&table, 32);
        gtl_surface_init(gte, &surfaces[light_count],
                         &(gtl_surface_def){.rig = &rig,
                                            .specular = GTL_SPECULAR_BLINN,
                                            .table = &table,
                                            .specular_color = {255, 255, 255, 0},
                                            .to_eye = {0, 0, -GTL_ONE, 0}});
        prepared[light_count] = true;
    }
    gtl_surface_light_batch(gte, &surfaces[light_count],
                            &(gtl_surface_batch){.count = batch->count,
                                                 .normals = batch->normals,
                                                 .tints = batch->tints,
                                                 .colors = batch->colors});
}

void light_with_one_highlight(gtl_gte *gte, const gtl_vertex_batch *batch) {
    light_with_highlights(gte, batch, 1);
}

void light_with_three_highlights(gtl_gte *gte, const gtl_vertex_batch *batch) {
    light_with_highlights(gte, batch, 3);
}

static gtl_vec3 random_point(random_state *random) {
    gtl_vec3 point = {0};
    point.x = (int16_t)random_between(random, -1000, 1000);
    point.y = (int16_t)random_between(random, -1000, 1000);
    point.z = (int16_t)(random_between(random, -1000, 1000) | 1);
    return point;
}

gtl_vertex_batch make_vertices(size_t count) {
    gtl_vec3 *positions = allocate(count, sizeof *positions);
    gtl_vec3 *normals = allocate(count, sizeof *normals);
    gtl_color *tints = allocate(count, sizeof *tints);
    random_state random = {1};
    for (size_t i = 0; i < count; i++) {
        positions[i] = random_point(&random);
        gtl_vec3 n = random_point(&random);
        double scale = GTL_ONE / sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
        normals[i] =
            (gtl_vec3){(int16_t)(n.x * scale), (int16_t)(n.y * scale), (int16_t)(n.z * scale), 0};
        tints[i] = gtl_color_from_word(random_word(&random));
    }
    return (gtl_vertex_batch){.count = count,
                              .positions = positions,
                              .normals = normals,
                              .tints = tints,
                              .screen = allocate(count, sizeof(gtl_xy)),
                              .depth = allocate(count, sizeof(uint16_t)),
                              .colors = allocate(count, sizeof(gtl_color))};
}

void clear_results(const gtl_vertex_batch *batch) {
    memset(batch->screen, 0, batch->count * sizeof *batch->screen);
    memset(batch->depth, 0, batch->count * sizeof *batch->depth);
    memset(batch->colors, 0, batch->count * sizeof *batch->colors);
}

uint64_t hash_results(const gtl_vertex_batch *batch) {
    const uint64_t prime = 0x100000001B3;
    uint64_t hash = 0;
    for (size_t i = 0; i < batch->count; i++) {
        hash = (hash ^ gtl_xy_word(batch->screen[i])) * prime;
        hash = (hash ^ batch->depth[i]) * prime;
        hash = (hash ^ gtl_color_word(batch->colors[i])) * prime;
    }
    return hash;
}
