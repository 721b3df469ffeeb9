// The passes over a batch, which has at least one vertex. The console has them in assembly, under
// src/cop2, and a PC in C.
#ifndef SRC_LIGHT_HIGHLIGHT_PASSES_H
#define SRC_LIGHT_HIGHLIGHT_PASSES_H

#include <gtelight/highlight.h>

#include "cop2/offsets.h"
#include "freestanding.h"
#include "light/highlight/layout.h"

// Sets the colours from the rig and the baked light, and adds the rig's highlights. Any array of
// highlights must be zero before. `kept_tints`, unless null, gets a copy of the batch's array of
// tints.
void gtl_rig_pass(gtl_gte *gte, const gtl_surface *surface, const gtl_surface_batch *batch,
                  gtl_color *kept_tints);

// Adds one light and its highlight.
void gtl_light_pass(gtl_gte *gte, const gtl_surface *surface, const gtl_surface_batch *batch,
                    const gtl_prepared_light *light);

// `lights` has some of the bits of the surface's light_mask.
static inline void add_light_passes(gtl_gte *gte, const gtl_surface *surface,
                                    const gtl_surface_batch *batch, uint32_t lights) {
    for (int i = 0; lights; lights >>= 1, i++) {
        if (lights & 1) {
            gtl_light_pass(gte, surface, batch,
                           i < GTL_SURFACE_MAX_SOURCES
                               ? &surface->lights[i]
                               : &surface->rig.local[i - GTL_SURFACE_MAX_SOURCES]);
        }
    }
}

#if GTL_CONSOLE
ASSERT_OFFSET(gtl_surface, flags, SURFACE_FLAGS);
ASSERT_OFFSET(gtl_surface, table, SURFACE_TABLE);
ASSERT_OFFSET(gtl_surface, directions, SURFACE_DIRECTIONS);
ASSERT_OFFSET(gtl_surface, colors, SURFACE_COLORS);
ASSERT_OFFSET(gtl_surface, rig.distant.cones, SURFACE_CONES);
ASSERT_OFFSET(gtl_surface, rig.distant.highlights[1], SURFACE_FIRST_HIGHLIGHT + HIGHLIGHT_SIZE);
ASSERT_OFFSET(gtl_surface, eye, SURFACE_EYE);
ASSERT_OFFSET(gtl_highlight_table, shift, TABLE_SHIFT);
ASSERT_OFFSET(gtl_highlight_table, step_count, TABLE_STEP_COUNT);
ASSERT_OFFSET(gtl_highlight_table, cosine, TABLE_COSINE);
ASSERT_OFFSET(gtl_highlight_table, steps, TABLE_STEPS);
ASSERT_OFFSET(gtl_prepared_light, origin.position_mask, ORIGIN_MASK);
ASSERT_OFFSET(gtl_prepared_light, origin.far_shift, ORIGIN_FAR_SHIFT);
ASSERT_OFFSET(gtl_prepared_light, flags, LIGHT_FLAGS);
ASSERT_OFFSET(gtl_prepared_light, box, LIGHT_BOX);
ASSERT_OFFSET(gtl_prepared_light, square_shift, LIGHT_SQUARE_SHIFT);
ASSERT_OFFSET(gtl_prepared_light, near_scale, LIGHT_NEAR_SCALE);
ASSERT_OFFSET(gtl_prepared_light, far_scale, LIGHT_FAR_SCALE);
ASSERT_OFFSET(gtl_prepared_light, red_green, LIGHT_COLORS);
ASSERT_OFFSET(gtl_prepared_light, axis_xy, LIGHT_AXIS);
ASSERT_OFFSET(gtl_prepared_light, cone_slope, LIGHT_CONE_SLOPE);
ASSERT_OFFSET(gtl_surface_batch, count, BATCH_COUNT);
ASSERT_OFFSET(gtl_surface_batch, normals, BATCH_NORMALS);
ASSERT_OFFSET(gtl_surface_batch, positions, BATCH_POSITIONS);
ASSERT_OFFSET(gtl_surface_batch, tints, BATCH_TINTS);
ASSERT_OFFSET(gtl_surface_batch, baked, BATCH_BAKED);
ASSERT_OFFSET(gtl_surface_batch, colors, BATCH_COLORS);
ASSERT_OFFSET(gtl_surface_batch, highlights, BATCH_HIGHLIGHTS);
ASSERT_OFFSET(gtl_surface_batch, tint, BATCH_TINT);
ASSERT_OFFSET(gtl_surface_batch, anchored, BATCH_ANCHORED);
#endif

#endif
