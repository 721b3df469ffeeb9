#include "shade/passes.h"

void gtl_shade_unlit(gtl_gte *gte, face_run *run, const gtl_cluster *cluster) {
    (void)gte;
    gtl_color *colors = run->cache->colors;
    const uint32_t count = cluster->shade_count, tint = run->tint;
    if (cluster->flags & GTL_CLUSTER_TINTED) {
        copy_tints(colors, &run->geometry->tints[cluster->first_tint], count,
                   run->style & STYLE_TEXTURED);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        colors[i] = gtl_color_from_word(tint);
    }
}
