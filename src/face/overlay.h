// The GPU can only multiply a texture, so a textured face is drawn again to add its highlight.
#ifndef SRC_FACE_OVERLAY_H
#define SRC_FACE_OVERLAY_H

#include "draw/draw.h"

// For a cluster in the cache with its highlights, which the draw's `waiting_colors` then replace.
// Call it before drawing the faces themselves: within a slot, what is added first is drawn last.
void gtl_draw_highlights(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster, bool marked);

// Call it after the faces. If any of them was lost, it takes back the highlights, which might hang
// in the air.
void gtl_settle_highlights(const mesh_draw *draw);

#endif
