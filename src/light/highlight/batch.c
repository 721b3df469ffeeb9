// A batch is one pass for the rig, and then one for each light, which adds to the colours.
#include "light/highlight/passes.h"

// How many tints can wait on the stack for the lights, where colours replace them.
enum { MOST_KEPT_TINTS = 96 };

static void clear_colors(gtl_color *colors, size_t count) {
    // Volatile, or compilers call memset.
    volatile uint32_t __attribute__((may_alias)) *word = (void *)colors, *end = word + count;
    for (; end - word >= 4; word += 4) {
        word[0] = 0, word[1] = 0, word[2] = 0, word[3] = 0;
    }
    for (; word < end; word++) {
        *word = 0;
    }
}

__attribute__((noinline)) static void light_in_place(gtl_gte *gte, const gtl_surface *surface,
                                                     const gtl_surface_batch *batch,
                                                     uint32_t lights) {
    gtl_color kept_tints[MOST_KEPT_TINTS];
    gtl_surface_batch part = *batch;
    for (size_t left = batch->count;; left -= MOST_KEPT_TINTS) {
        part.count = left < MOST_KEPT_TINTS ? left : MOST_KEPT_TINTS;
        part.tints = part.colors;
        gtl_rig_pass(gte, surface, &part, kept_tints);
        part.tints = kept_tints;
        add_light_passes(gte, surface, &part, lights);
        if (left <= MOST_KEPT_TINTS) {
            return;
        }
        part.normals += MOST_KEPT_TINTS;
        part.colors += MOST_KEPT_TINTS;
        part.positions += part.anchored ? 0 : MOST_KEPT_TINTS;
        part.baked = part.baked ? part.baked + MOST_KEPT_TINTS : NULL;
        part.highlights = part.highlights ? part.highlights + MOST_KEPT_TINTS : NULL;
    }
}

void gtl_surface_light_batch(gtl_gte *gte, const gtl_surface *surface,
                             const gtl_surface_batch *batch) {
    if (!batch->count) {
        return;
    }
    if (batch->highlights) {
        clear_colors(batch->highlights, batch->count);
    }
    const uint32_t skippable = (1u << GTL_SURFACE_MAX_SOURCES) - 1;
    const uint32_t lights = surface->light_mask & ~(batch->skipped_sources & skippable);
    if (!lights) {
        gtl_rig_pass(gte, surface, batch, NULL);
    } else if (batch->tints == batch->colors) {
        light_in_place(gte, surface, batch, lights);
    } else {
        gtl_rig_pass(gte, surface, batch, NULL);
        add_light_passes(gte, surface, batch, lights);
    }
}

gtl_color gtl_surface_light(gtl_gte *gte, const gtl_surface *surface, const gtl_vec3 *position,
                            const gtl_vec3 *normal, gtl_color tint, gtl_color *highlight) {
    gtl_color color;
    const gtl_surface_batch batch = {1,      normal,    position, NULL, NULL,
                                     &color, highlight, tint,     0,    false};
    gtl_surface_light_batch(gte, surface, &batch);
    return color;
}
