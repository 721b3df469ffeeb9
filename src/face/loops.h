// The loops that cull a cluster's faces and turn the rest into packets, one for each style.
#ifndef SRC_FACE_LOOPS_H
#define SRC_FACE_LOOPS_H

#include <gtelight/stages.h>

#include "vertex/run.h"

// In pairs: for flat faces, then for smooth ones. On the console each is a label in gtl_draw_run's
// assembly, and only it may go there.
typedef struct gtl_loop_stage {
    cluster_pass *loops[8];
} gtl_loop_stage;

extern const gtl_loop_stage gtl_plain_loops;

// For each cluster up to `end`, the run's passes and then its loops. Returns the first that it did
// not draw: `end`, or one that might not fit in the buffer.
const gtl_cluster *gtl_draw_run(gtl_gte *gte, face_run *run, const gtl_cluster *cluster,
                                const gtl_cluster *end);

// The pair for a style, or null if its stage is not linked.
static inline cluster_pass *const *loops_for(uint32_t style) {
    const gtl_loop_stage *stage = &gtl_plain_loops;
    uint32_t pair = style & STYLE_SHORTCUT;
    if (style & STYLE_OVERLAY) {
        stage = gtl_stages.overlay;
        pair = (style & STYLE_FOGGED ? 2 : 0) | (style & STYLE_TEXTURED ? 4 : 0);
    } else if (style & STYLE_FOGGED) {
        stage = style & STYLE_TEXTURED ? gtl_stages.fogged_textures : gtl_stages.fog;
        pair = (style & STYLE_WINDOWED ? 2 : 0) | (style & STYLE_ADDED ? 4 : 0);
    } else if (style & STYLE_TEXTURED) {
        stage = gtl_stages.textures;
        pair = style & STYLE_WINDOWED ? 4 : pair;
    }
    return stage ? &stage->loops[pair] : NULL;
}

#endif
