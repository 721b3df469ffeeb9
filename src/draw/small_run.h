// The steps of a small draw, which instances share.
#ifndef SRC_DRAW_SMALL_RUN_H
#define SRC_DRAW_SMALL_RUN_H

#include "draw/run_setup.h"

ALWAYS_INLINE bool needs_only_a_rig(const gtl_cluster *cluster, const gtl_material *material) {
    const uint32_t flags = cluster->flags;
    const uint32_t rare = GTL_MATERIAL_UNLIT | GTL_MATERIAL_BLENDED |
                          (flags & GTL_CLUSTER_SOLID ? 0 : GTL_MATERIAL_TWO_SIDED);
    return !((flags & (GTL_CLUSTER_BAKED | GTL_CLUSTER_SPLITS)) | (material->flags & rare) |
             material->shine | material->reflection);
}

// As take_rig, out of line.
void gtl_take_rig(gtl_gte *gte, const gtl_light_rig *rig, uint32_t directions[5]);

// The cluster's SPHERE_ bits, under the rigid RT and TR that are loaded.
unsigned gtl_locate_small(gtl_gte *gte, const gtl_view *view, const gtl_cluster *cluster);

// These return false if the run's loops are in C or not linked.
ALWAYS_INLINE bool choose_small_stages(face_run *run, const gtl_cluster *cluster, uint32_t style) {
    cluster_pass *shade =
        cluster->flags & GTL_CLUSTER_TINTED ? gtl_shade_rig_tinted : gtl_shade_rig;
    run->loops = loops_for(list_passes(run, cluster->stages, shade, style));
    return run->loops && !(style & STYLE_WITHOUT_LOOP);
}

typedef struct gtl_small_stage {
    // For any material, in fog too.
    bool (*set_up_run)(gtl_gte *gte, face_run *run, const gtl_cluster *cluster,
                       const gtl_material *material, unsigned place);
} gtl_small_stage;

// The instances of a small mesh that lie alike share one run.
typedef struct instance_run {
    const gtl_cluster *cluster;
    const gtl_material *material;
    uint32_t reach;
    unsigned place; // for which the run is set up
    uint32_t directions[5];
    face_run run;
    vertex_cache cache;
} instance_run;

// Sets all but the first three fields, and loads the registers that instances share.
void gtl_begin_instances(gtl_gte *gte, instance_run *shared, const gtl_view *view,
                         const gtl_mesh *mesh, const gtl_draw_options *options);

// Sets the run up for another place. Returns false if that needs more than a small draw.
bool gtl_place_instances(gtl_gte *gte, instance_run *shared, unsigned place);

// Returns the first that needs a draw of its own, or `end`.
const gtl_transform *gtl_draw_small_instances(gtl_gte *gte, instance_run *shared,
                                              const gtl_transform *next, const gtl_transform *end);

// Returns false, with nothing drawn, if it might not fit in the buffer.
ALWAYS_INLINE bool draw_small_run(gtl_gte *gte, face_run *run, gtl_draw_stats *stats,
                                  const gtl_cluster *cluster) {
    const uint32_t total = stats->drawn + cluster->triangle_count;
    if (gtl_draw_run(gte, run, cluster, cluster + 1) == cluster) {
        return false;
    }
    stats->back_facing += total - stats->drawn;
    return true;
}

#endif
