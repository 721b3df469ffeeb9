#include "light/highlight/steps.h"
#include "light/rig_registers.h"
#include "simd/kernel_set.h"

// The normal is in V0. ORGB has five bits for each light, which are zero outside its cone.
static void add_highlights(gtl_gte *gte, const gtl_surface *surface, const gtl_surface_batch *batch,
                           size_t index) {
    gtl_gte_execute(gte, GTL_MULTIPLY(RT, V0, NONE) | GTL_SF);
    const uint32_t within = gtl_gte_read(gte, GTL_ORGB);
    if (!within) {
        return;
    }
    gtl_gte_execute(gte, GTL_MULTIPLY(LLM, V0, NONE));
    const uint32_t cosines[3] = {gtl_gte_read(gte, GTL_MAC1), gtl_gte_read(gte, GTL_MAC2),
                                 gtl_gte_read(gte, GTL_MAC3)};
    const gtl_vec3 normal = batch->normals[index];
    for (int i = 0; i < 3; i++) {
        if (!(within >> 5 * i & 31)) {
            continue;
        }
        const gtl_prepared_highlight *highlight = &surface->rig.distant.highlights[i];
        int32_t x = low_half(highlight->target_xy), y = high_half(highlight->target_xy);
        int32_t z = low_half(highlight->target_z_blue), facing = (int32_t)cosines[i] >> 10;
        uint32_t shift = surface->table->shift;
        if (surface->flags & SURFACE_PHONG) {
            // R - V is 2 (N.L) N - (L + V), here with 13 fraction bits.
            load_mac(gte, x, y, z);
            add_scaled(gte, normal.x, normal.y, normal.z, facing);
            shift += 2;
        } else {
            load_ir(gte, normal.x - x, normal.y - y, normal.z - z);
        }
        add_highlight(gte, batch, index, highlight->red_green, high_half(highlight->target_z_blue),
                      gated_power(surface->table, ir_squared(gte) >> shift, facing));
    }
}

static void run_commands(gtl_gte *gte, const gtl_surface *surface, const gtl_surface_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        const gtl_color tint = batch->tints ? batch->tints[i] : batch->tint;
        if (batch->baked) {
            gtl_gte_write(gte, GTL_RBK, surface->colors[0] + 32u * batch->baked[i].r);
            gtl_gte_write(gte, GTL_GBK, surface->colors[1] + 32u * batch->baked[i].g);
            gtl_gte_write(gte, GTL_BBK, surface->colors[2] + 32u * batch->baked[i].b);
        }
        gtl_gte_load_vector(gte, GTL_VXY0, &batch->normals[i]);
        gtl_gte_write(gte, GTL_RGBC, gtl_color_word(tint));
        gtl_gte_execute(gte, GTL_NCCS);
        batch->colors[i] = gtl_color_from_word(gtl_gte_read(gte, GTL_RGB2));
        if (surface->flags & SURFACE_HIGHLIGHTS) {
            add_highlights(gte, surface, batch, i);
        }
    }
}

void gtl_rig_pass(gtl_gte *gte, const gtl_surface *surface, const gtl_surface_batch *batch,
                  gtl_color *kept_tints) {
    const matrix_words rotation = read_matrix_words(gte, GTL_RT);
    const matrix_words directions = words_of(surface->directions);
    load_matrix_words(gte, GTL_LLM, directions);
    load_light_colors(gte, surface->colors);
    if (surface->flags & SURFACE_HIGHLIGHTS) {
        const matrix_words cones = words_of(surface->rig.distant.cones);
        load_matrix_words(gte, GTL_RT, cones);
    }
    for (size_t i = 0; kept_tints && i < batch->count; i++) {
        kept_tints[i] = batch->tints[i];
    }
    if (!gtl_run_surface_kernel(gte, surface, batch, gtl_selected_kernels(gte))) {
        run_commands(gte, surface, batch);
    }
    load_matrix_words(gte, GTL_RT, rotation);
}
