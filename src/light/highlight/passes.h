// The passes over a batch, which has at least one vertex. The console has them in assembly, under
// src/cop2, and a PC in C.
#ifndef SRC_LIGHT_HIGHLIGHT_PASSES_H
#define SRC_LIGHT_HIGHLIGHT_PASSES_H

#include <gtelight/highlight.h>

#include "cop2/offsets.h"
#include "freestanding.h"
#include "light/highlight/layout.h"

// Sets the colours from the rig and the baked light, and adds the rig's glints. Any highlights must
// be zero before. `kept_tints`, unless null, gets a copy of the batch's array of tints.
void gtl_rig_pass(gtl_gte *gte, const gtl_surface *surface, const gtl_surface_batch *batch,
                  gtl_color *kept_tints);

// Adds one lamp's light and highlight.
void gtl_lamp_pass(gtl_gte *gte, const gtl_surface *surface, const gtl_surface_batch *batch,
                   const gtl_surface_lamp *lamp);

// Bit i of `lamps` stands for the surface's lamp i.
static inline void add_lamps(gtl_gte *gte, const gtl_surface *surface,
                             const gtl_surface_batch *batch, uint32_t lamps) {
    for (const gtl_surface_lamp *lamp = surface->lamps; lamps; lamps >>= 1, lamp++) {
        if (lamps & 1) {
            gtl_lamp_pass(gte, surface, batch, lamp);
        }
    }
}

#if GTL_CONSOLE
ASSERT_OFFSET(gtl_surface, flags, SURFACE_FLAGS);
ASSERT_OFFSET(gtl_surface, table, SURFACE_TABLE);
ASSERT_OFFSET(gtl_surface, directions, SURFACE_DIRECTIONS);
ASSERT_OFFSET(gtl_surface, colors, SURFACE_COLORS);
ASSERT_OFFSET(gtl_surface, cones, SURFACE_CONES);
ASSERT_OFFSET(gtl_surface, glints[1], SURFACE_FIRST_GLINT + GLINT_SIZE);
ASSERT_OFFSET(gtl_surface, eye, SURFACE_EYE);
ASSERT_OFFSET(gtl_highlight_table, shift, TABLE_SHIFT);
ASSERT_OFFSET(gtl_highlight_table, step_count, TABLE_STEP_COUNT);
ASSERT_OFFSET(gtl_highlight_table, cosine, TABLE_COSINE);
ASSERT_OFFSET(gtl_highlight_table, steps, TABLE_STEPS);
ASSERT_OFFSET(gtl_surface_lamp, origin.position_mask, ORIGIN_MASK);
ASSERT_OFFSET(gtl_surface_lamp, origin.far_shift, ORIGIN_FAR_SHIFT);
ASSERT_OFFSET(gtl_surface_lamp, flags, LAMP_FLAGS);
ASSERT_OFFSET(gtl_surface_lamp, box, LAMP_BOX);
ASSERT_OFFSET(gtl_surface_lamp, square_shift, LAMP_SQUARE_SHIFT);
ASSERT_OFFSET(gtl_surface_lamp, near_scale, LAMP_NEAR_SCALE);
ASSERT_OFFSET(gtl_surface_lamp, far_scale, LAMP_FAR_SCALE);
ASSERT_OFFSET(gtl_surface_lamp, red_green, LAMP_COLORS);
ASSERT_OFFSET(gtl_surface_lamp, axis_xy, LAMP_AXIS);
ASSERT_OFFSET(gtl_surface_lamp, cone_slope, LAMP_CONE_SLOPE);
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
