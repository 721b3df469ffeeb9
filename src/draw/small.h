// Most of what a game draws is small, and for such a thing a draw's bookkeeping would cost more
// than its triangles. So a mesh of one cluster that needs only a rig goes straight to its run.
#ifndef SRC_DRAW_SMALL_H
#define SRC_DRAW_SMALL_H

#include <gtelight/mesh.h>

// Follows gtl_cull_object for the options' transform. Returns false if the cluster needs more, with
// nothing drawn and the GTE as it was after that.
bool gtl_draw_small(gtl_gte *gte, const gtl_view *view, const gtl_geometry *geometry,
                    const gtl_draw_options *options, const gtl_cluster *cluster);

#endif
