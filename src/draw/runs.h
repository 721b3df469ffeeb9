// Clusters that have been culled, through the stages that draw them.
#ifndef SRC_DRAW_RUNS_H
#define SRC_DRAW_RUNS_H

#include "draw/draw.h"

// They all have this place.
void gtl_draw_clusters(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                       const gtl_cluster *end, unsigned place);

// Past the clusters with this one's material, flags and stages.
ALWAYS_INLINE const gtl_cluster *end_of_run(const gtl_cluster *cluster, const gtl_cluster *end) {
    const gtl_cluster *next = cluster + 1;
    while (next != end &&
           *(const aliased_word *)&next->material == *(const aliased_word *)&cluster->material &&
           (uint8_t)next->stages == (uint8_t)cluster->stages) {
        next++;
    }
    return next;
}

#endif
