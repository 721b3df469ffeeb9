// The passes over a batch, which has at least one vertex. The console has them in assembly, under
// src/cop2, and a PC in C.
#ifndef SRC_HIGHLIGHT_PASSES_H
#define SRC_HIGHLIGHT_PASSES_H

#include <gtelight/highlight.h>

#include "freestanding.h"
#include "highlight/layout.h"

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
#define CHECK_OFFSET(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #field)
CHECK_OFFSET(gtl_surface, flags, SURFACE_FLAGS);
CHECK_OFFSET(gtl_surface, table, SURFACE_TABLE);
CHECK_OFFSET(gtl_surface, directions, SURFACE_DIRECTIONS);
CHECK_OFFSET(gtl_surface, colors, SURFACE_COLORS);
CHECK_OFFSET(gtl_surface, cones, SURFACE_CONES);
CHECK_OFFSET(gtl_surface, glints[1], SURFACE_FIRST_GLINT + GLINT_SIZE);
CHECK_OFFSET(gtl_surface, eye, SURFACE_EYE);
CHECK_OFFSET(gtl_highlight_table, shift, TABLE_SHIFT);
CHECK_OFFSET(gtl_highlight_table, step_count, TABLE_STEP_COUNT);
CHECK_OFFSET(gtl_highlight_table, cosine, TABLE_COSINE);
CHECK_OFFSET(gtl_highlight_table, steps, TABLE_STEPS);
CHECK_OFFSET(gtl_surface_lamp, origin.position_mask, ORIGIN_MASK);
CHECK_OFFSET(gtl_surface_lamp, origin.far_shift, ORIGIN_FAR_SHIFT);
CHECK_OFFSET(gtl_surface_lamp, flags, LAMP_FLAGS);
CHECK_OFFSET(gtl_surface_lamp, box, LAMP_BOX);
CHECK_OFFSET(gtl_surface_lamp, square_shift, LAMP_SQUARE_SHIFT);
CHECK_OFFSET(gtl_surface_lamp, near_scale, LAMP_NEAR_SCALE);
CHECK_OFFSET(gtl_surface_lamp, far_scale, LAMP_FAR_SCALE);
CHECK_OFFSET(gtl_surface_lamp, red_green, LAMP_COLORS);
CHECK_OFFSET(gtl_surface_lamp, axis_xy, LAMP_AXIS);
CHECK_OFFSET(gtl_surface_lamp, cone_slope, LAMP_CONE_SLOPE);
CHECK_OFFSET(gtl_surface_batch, count, BATCH_COUNT);
CHECK_OFFSET(gtl_surface_batch, normals, BATCH_NORMALS);
CHECK_OFFSET(gtl_surface_batch, positions, BATCH_POSITIONS);
CHECK_OFFSET(gtl_surface_batch, tints, BATCH_TINTS);
CHECK_OFFSET(gtl_surface_batch, baked, BATCH_BAKED);
CHECK_OFFSET(gtl_surface_batch, colors, BATCH_COLORS);
CHECK_OFFSET(gtl_surface_batch, highlights, BATCH_HIGHLIGHTS);
CHECK_OFFSET(gtl_surface_batch, tint, BATCH_TINT);
CHECK_OFFSET(gtl_surface_batch, anchored, BATCH_ANCHORED);
#endif

#endif
