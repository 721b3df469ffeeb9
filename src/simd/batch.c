#include <gtelight/batch.h>

static void load_vector(gtl_gte *gte, const gtl_vec3 *vector) {
    gtl_gte_write(gte, GTL_VXY0, gtl_pair_word(vector->x, vector->y));
    gtl_gte_write(gte, GTL_VZ0, (uint32_t)vector->z);
}

static void run(gtl_gte *gte, const gtl_vertex_batch *batch, bool project, uint32_t light) {
    for (size_t i = 0; i < batch->count; i++) {
        if (project) {
            load_vector(gte, &batch->positions[i]);
            gtl_gte_execute(gte, GTL_RTPS);
            batch->screen[i] = gtl_xy_from_word(gtl_gte_read(gte, GTL_SXY2));
            batch->depth[i] = (uint16_t)gtl_gte_read(gte, GTL_SZ3);
        }
        if (light) {
            load_vector(gte, &batch->normals[i]);
            gtl_gte_write(gte, GTL_RGBC, gtl_color_word(batch->tints[i]));
            gtl_gte_execute(gte, light);
            batch->colors[i] = gtl_color_from_word(gtl_gte_read(gte, GTL_RGB2));
        }
    }
}

void gtl_project_lit_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    run(gte, batch, true, GTL_NCCS);
}

void gtl_project_fogged_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    run(gte, batch, true, GTL_NCDS);
}

void gtl_project_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    run(gte, batch, true, 0);
}

void gtl_light_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    run(gte, batch, false, GTL_NCCS);
}
