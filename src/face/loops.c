// The C version of cop2/faces.S, in which one loop serves every style.
#include "face/faces.h"
#include "face/packet.h"

#define EVERY_STYLE                                                                                \
    {                                                                                              \
        {                                                                                          \
            gtl_faces_draw_plain, NULL, gtl_faces_draw_plain, NULL, gtl_faces_draw_plain, NULL,    \
                gtl_faces_draw_plain                                                               \
        }                                                                                          \
    }

const gtl_loop_stage gtl_plain_loops = EVERY_STYLE, gtl_stage_textures = EVERY_STYLE,
                     gtl_stage_fog = EVERY_STYLE, gtl_stage_fogged_textures = EVERY_STYLE,
                     gtl_stage_overlay = EVERY_STYLE;

const gtl_cluster *gtl_draw_run(gtl_gte *gte, face_run *run, const gtl_cluster *cluster,
                                const gtl_cluster *end) {
    for (; cluster != end && has_room(run->view->list, face_count(cluster) * run->face_bytes / 4);
         cluster++) {
        for (cluster_pass *const *pass = run->passes; *pass; pass++) {
            (*pass)(gte, run, cluster);
        }
        run->loops[0](gte, run, cluster);
    }
    return cluster;
}
