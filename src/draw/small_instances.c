#include "draw/small_run.h"

const gtl_transform *gtl_draw_small_instances(gtl_gte *gte, instance_run *shared,
                                              const gtl_transform *next, const gtl_transform *end) {
    const gtl_view *view = shared->run.view;
    const gtl_cluster *cluster = shared->cluster;
    gtl_draw_stats *stats = &view->list->stats;
    const uint32_t reach = shared->reach;
    for (; next != end; next++) {
        unsigned place = SPHERE_OUT_OF_VIEW;
        if (!gtl_cull_object(gte, view, next, reach)) {
            gtl_enter_object(gte, next, shared->directions, true);
            place = gtl_locate_small(gte, view, cluster) &
                    (SPHERE_OUT_OF_VIEW | SPHERE_UNSAFE | SPHERE_IN_FOG);
        }
        if (place & SPHERE_OUT_OF_VIEW) {
            stats->out_of_view += cluster->triangle_count;
        } else if ((place != shared->place && !gtl_place_instances(gte, shared, place)) ||
                   !draw_small_run(gte, &shared->run, stats, cluster)) {
            break;
        }
    }
    return next;
}
