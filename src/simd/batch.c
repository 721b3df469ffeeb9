#include <gtelight/gte_state.h>

#include "gte/arithmetic.h"
#include "simd/kernel_set.h"

// The commands that define each job; zero for none.
static const struct {
    uint32_t project, light;
} commands[JOB_COUNT] = {
    [JOB_PROJECT] = {GTL_RTPS, 0},
    [JOB_LIGHT] = {0, GTL_NCCS},
    [JOB_PROJECT_LIT] = {GTL_RTPS, GTL_NCCS},
    [JOB_PROJECT_FOGGED] = {GTL_RTPS, GTL_NCDS},
};

static void run_commands(gtl_gte *gte, const gtl_vertex_batch *batch, batch_job job) {
    for (size_t i = 0; i < batch->count; i++) {
        if (commands[job].project) {
            gtl_gte_load_vector(gte, GTL_VXY0, &batch->positions[i]);
            gtl_gte_execute(gte, commands[job].project);
            batch->screen[i] = gtl_xy_from_word(gtl_gte_read(gte, GTL_SXY2));
            batch->depth[i] = (uint16_t)gtl_gte_read(gte, GTL_SZ3);
        }
        if (commands[job].light) {
            gtl_gte_load_vector(gte, GTL_VXY0, &batch->normals[i]);
            gtl_gte_write(gte, GTL_RGBC, gtl_color_word(batch->tints[i]));
            gtl_gte_execute(gte, commands[job].light);
            batch->colors[i] = gtl_color_from_word(gtl_gte_read(gte, GTL_RGB2));
        }
    }
}

bool gtl_matrix_fits_lanes(const gtl_gte *gte, int reg) {
    int32_t sums = 0;
    FOR_EACH_AXIS(i) {
        const int16_t *row = &matrix_at(gte, reg)[3 * i];
        sums |= __builtin_abs(row[0]) + __builtin_abs(row[1]) + __builtin_abs(row[2]);
    }
    return sums < 0x10000;
}

// Whether a coordinate 16,383 pixels from the centre is sure to saturate.
static bool centre_fits_lanes(int32_t centre) {
    return __builtin_abs(centre >> 16) <= 15360;
}

static bool job_fits_lanes(const gtl_gte *gte, batch_job job) {
    if (commands[job].project &&
        !(gtl_matrix_fits_lanes(gte, GTL_RT) && (uint16_t)gte->words[GTL_H] <= INT16_MAX &&
          centre_fits_lanes(gte->values[GTL_OFX]) && centre_fits_lanes(gte->values[GTL_OFY]))) {
        return false;
    }
    return !commands[job].light ||
           (gtl_matrix_fits_lanes(gte, GTL_LLM) && gtl_matrix_fits_lanes(gte, GTL_LCM));
}

// Runs a batch that is too short for the kernel on a copy that repeats its last element.
static void run_padded(const gtl_gte *gte, const gtl_vertex_batch *batch, batch_job job,
                       const kernel_set *set) {
    gtl_vec3 positions[MOST_LANES], normals[MOST_LANES];
    gtl_color colors[MOST_LANES];
    gtl_xy screen[MOST_LANES];
    uint16_t depth[MOST_LANES];
    const size_t count = batch->count;
    const bool projects = commands[job].project, lights = commands[job].light;
    for (size_t i = 0; i < set->lanes; i++) {
        size_t from = i < count ? i : count - 1;
        if (projects) {
            positions[i] = batch->positions[from];
        }
        if (lights) {
            normals[i] = batch->normals[from];
            colors[i] = batch->tints[from];
        }
    }
    set->kernels[job](
        gte, &(gtl_vertex_batch){set->lanes, positions, normals, colors, screen, depth, colors});
    for (size_t i = 0; i < count; i++) {
        if (projects) {
            batch->screen[i] = screen[i];
            batch->depth[i] = depth[i];
        }
        if (lights) {
            batch->colors[i] = colors[i];
        }
    }
}

void gtl_run_batch(gtl_gte *gte, const gtl_vertex_batch *batch, batch_job job,
                   const kernel_set *set) {
    if (!set || batch->count < FEWEST_FOR_KERNELS || !job_fits_lanes(gte, job)) {
        run_commands(gte, batch, job);
    } else if (batch->count < set->lanes) {
        run_padded(gte, batch, job, set);
    } else {
        set->kernels[job](gte, batch);
    }
}

void gtl_project_lit_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    gtl_run_batch(gte, batch, JOB_PROJECT_LIT, gtl_selected_kernels(gte));
}

void gtl_project_fogged_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    gtl_run_batch(gte, batch, JOB_PROJECT_FOGGED, gtl_selected_kernels(gte));
}

void gtl_project_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    gtl_run_batch(gte, batch, JOB_PROJECT, gtl_selected_kernels(gte));
}

void gtl_light_batch(gtl_gte *gte, const gtl_vertex_batch *batch) {
    gtl_run_batch(gte, batch, JOB_LIGHT, gtl_selected_kernels(gte));
}
