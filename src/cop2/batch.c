#include <gtelight/batch.h>
#include <gtelight/gte_state.h>

static inline void project_one(gtl_gte *gte, const gtl_vertex_batch *batch, size_t i) {
    gtl_gte_load_vector(gte, GTL_VXY0, &batch->positions[i]);
    gtl_gte_start(gte, GTL_RTPS);
    batch->screen[i] = gtl_xy_from_word(gtl_gte_result(gte, GTL_SXY2));
    batch->depth[i] = (uint16_t)gtl_gte_result(gte, GTL_SZ3);
}

#define LIGHT_ONE(command)                                                                         \
    gtl_gte_load_vector(gte, GTL_VXY0, &batch->normals[i]);                                        \
    gtl_gte_write(gte, GTL_RGBC, gtl_color_word(batch->tints[i]));                                 \
    gtl_gte_start(gte, command);                                                                   \
    batch->colors[i] = gtl_color_from_word(gtl_gte_result(gte, GTL_RGB2))

void gtl_project_lit_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        project_one(gte, batch, i);
        LIGHT_ONE(GTL_NCCS);
    }
}

void gtl_project_fogged_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        project_one(gte, batch, i);
        LIGHT_ONE(GTL_NCDS);
    }
}

void gtl_project_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        project_one(gte, batch, i);
    }
}

void gtl_light_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        LIGHT_ONE(GTL_NCCS);
    }
}
