#include "budget/work.h"

typedef struct tally {
    const ps1_renderer *renderer;
    double *counts;
    const gtl_cluster *last; // or null
    gtl_draw_stats before;   // the list's, after that cluster
} tally;

static void count_shades(double *counts, const gtl_cluster *cluster, bool unlit, double shades) {
    unsigned flags = cluster->flags;
    counts[CPU_TINTED_SHADES] += flags & GTL_CLUSTER_TINTED ? shades : 0;
    if (unlit) {
        return;
    }
    if (flags & GTL_CLUSTER_BAKED) {
        counts[CPU_BAKED_CLUSTERS]++;
        counts[CPU_BAKED_SHADES] += shades;
    } else if (!(flags & (GTL_CLUSTER_SHADE_PER_POSITION | GTL_CLUSTER_FACETED))) {
        counts[CPU_LIT_SHADES] += shades;
    }
}

static void count_cluster(tally *frame, const gtl_draw_work *work) {
    const gtl_cluster *cluster = work->cluster;
    const gtl_material *material = &frame->renderer->pack.geometry.materials[cluster->material];
    const gtl_draw_stats *now = &frame->renderer->list.stats;
    double sides = work->both_sides ? 2 : 1, positions = cluster->position_count;
    double faces = sides * (cluster->smooth_face_count + cluster->flat_face_count);
    double whole = (now->drawn - now->cut) - (frame->before.drawn - frame->before.cut);
    const gtl_cluster *last = frame->last;
    frame->before = *now;
    frame->last = cluster;

    bool unlit = material->flags & GTL_MATERIAL_UNLIT;
    bool rare = material->flags & GTL_MATERIAL_BLENDED || (work->fogged && material->mask_palette);
    bool stepped = unlit || rare || work->fogged || work->checked || material->shine ||
                   cluster->flags & (GTL_CLUSTER_TINTED | GTL_CLUSTER_BAKED | GTL_CLUSTER_SPLITS);
    double *counts = frame->counts;
    counts[CPU_CLUSTERS] += sides;
    counts[CPU_CLUSTER_KINDS] +=
        !last || last->material != cluster->material || last->flags != cluster->flags;
    counts[CPU_STEPPED_CLUSTERS] += stepped;
    counts[CPU_POSITIONS] += positions;
    counts[CPU_FOGGED_POSITIONS] += work->fogged && !work->out_of_view ? positions : 0;
    counts[CPU_CHECKED_POSITIONS] += work->checked ? positions : 0;
    if (work->out_of_view) {
        return;
    }
    count_shades(counts, cluster, unlit, sides * cluster->shade_count);
    counts[CPU_FACES] += faces;
    counts[CPU_CHECKED_FACES] += work->checked ? faces : 0;
    counts[CPU_SPLITTABLE_FACES] += cluster->flags & GTL_CLUSTER_SPLITS ? faces : 0;
    counts[CPU_RARE_FACES] += rare ? faces : 0;
    counts[CPU_TRIANGLES] += whole;
    counts[CPU_FACETED_TRIANGLES] += cluster->flags & GTL_CLUSTER_FACETED ? whole : 0;
    counts[CPU_BIASED_TRIANGLES] += cluster->flags & GTL_CLUSTER_NUDGED ? whole : 0;
    counts[CPU_FOGGED_TRIANGLES] += work->fogged ? whole : 0;
    counts[CPU_RARE_TRIANGLES] += rare ? whole : 0;
}

static void observe(void *observer, const gtl_draw_work *work) {
    tally *frame = observer;
    frame->counts[CPU_LOCATED_CLUSTERS] += work->located_clusters;
    frame->counts[CPU_HARD_FACES] += work->hard_faces;
    frame->counts[CPU_CLIPPED_FACES] += work->clipped_faces;
    frame->counts[CPU_BATCHES] += work->batches;
    frame->counts[CPU_BATCH_POSITIONS] += work->batch_positions;
    frame->counts[CPU_SURFACES] += work->surfaces;
    frame->counts[CPU_GATHERINGS] += work->gatherings;
    frame->counts[CPU_HIGHLIGHT_SHADES] += work->shiny_shades;
    frame->counts[CPU_LOCAL_SHADES] += work->local_shades;
    frame->counts[CPU_POINT_LIT_SHADES] += work->lamp_shades;
    frame->counts[CPU_HIGHLIGHT_RUNS] += work->highlight_runs;
    frame->counts[CPU_HIGHLIGHT_FACES] += work->highlight_faces;
    if (work->cluster) {
        count_cluster(frame, work);
    }
}

bool count_cpu_work(ps1_renderer *renderer, const gtl_camera *camera, frame_work *work,
                    report *log) {
    gtl_draw_list *list = &renderer->list;
    tally frame = {.renderer = renderer, .counts = work->counts};
    list->observe = observe;
    list->observer = &frame;
    bool drawn = ps1_renderer_draw(renderer, camera, log);
    list->observe = NULL;
    list->observer = NULL;

    work->counts[CPU_FRAMES]++;
    for (uint32_t i = 0; i < renderer->pack.node_count; i++) {
        work->counts[CPU_MESHES] += renderer->pack.nodes[i].mesh_count;
    }
    work->counts[CPU_PACKET_WORDS] += (double)(list->next - list->packets);
    work->counts[CPU_CUT_TRIANGLES] += list->stats.cut;
    work->counts[CPU_PIECES] += list->stats.pieces;
    return drawn;
}
