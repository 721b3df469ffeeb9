// Fits a surface's batch to the kernel, which takes whole groups of lanes.
#include "light/highlight/passes.h"
#include "simd/kernel_set.h"

// Runs the vertices from `first`, fewer than a group, on a copy that repeats the last of them.
static void run_padded(const gtl_gte *gte, const gtl_surface *surface,
                       const gtl_surface_batch *batch, size_t first, const kernel_set *set) {
    gtl_vec3 normals[MOST_LANES];
    gtl_color colors[MOST_LANES], baked[MOST_LANES], highlights[MOST_LANES];
    for (size_t i = 0; i < set->lanes; i++) {
        size_t from = first + i < batch->count ? first + i : batch->count - 1;
        normals[i] = batch->normals[from];
        colors[i] = batch->tints ? batch->tints[from] : batch->tint;
        baked[i] = batch->baked ? batch->baked[from] : gtl_color_from_word(0);
        highlights[i] = gtl_color_from_word(0);
    }
    set->surface(gte, surface,
                 &(gtl_surface_batch){set->lanes, normals, NULL, colors, baked, colors,
                                      .highlights = batch->highlights ? highlights : NULL});
    for (size_t i = first; i < batch->count; i++) {
        batch->colors[i] = colors[i - first];
        if (batch->highlights) {
            batch->highlights[i] = highlights[i - first];
        }
    }
}

bool gtl_run_surface_kernel(const gtl_gte *gte, const gtl_surface *surface,
                            const gtl_surface_batch *batch, const kernel_set *set) {
    if (!set || batch->count < FEWEST_FOR_KERNELS || !gtl_matrix_fits_lanes(gte, GTL_LLM) ||
        !gtl_matrix_fits_lanes(gte, GTL_LCM) ||
        (surface->flags & SURFACE_HIGHLIGHTS && !gtl_matrix_fits_lanes(gte, GTL_RT))) {
        return false;
    }
    gtl_surface_batch groups = *batch;
    groups.count -= batch->count % set->lanes;
    set->surface(gte, surface, &groups);
    if (groups.count < batch->count) {
        run_padded(gte, surface, batch, groups.count, set);
    }
    return true;
}
