#include "console/workload/workload.h"

enum { GUARDS = 32 };

// Each stage is drawn with each kind of scratch memory on some turn, at each position count.
static void draw(workload *work, stage *set, int times) {
    set->def.scratch = lend_scratch(work->turn + work->turn / GTL_CLUSTER_MAX_POSITIONS);
    for (int i = 0; i < GUARDS; i++) {
        set->packets[set->packet_words + i] = GUARD_WORD;
    }
    REQUIRE(prepare_stage(set) == GTL_OK);
    load_noise(work);
    while (times--) {
        RECORD(GUARDED(gtl_mesh_draw)(&work->gte, &set->view, &set->mesh, &set->options));
    }
    record_chain(work, &set->list);
    bool nothing_past_the_buffer = set->list.next <= set->list.end;
    for (int i = 0; i < GUARDS; i++) {
        nothing_past_the_buffer &= set->list.end[i] == GUARD_WORD;
    }
    REQUIRE(nothing_past_the_buffer);
    require_scratch_kept(work, set->def.scratch);
}

void work_mesh_in_view(workload *work) {
    stage *set = random_stage_in_view(&work->random, work->turn);
    size_t most = GUARDED(gtl_mesh_max_words)(&set->def, &set->mesh, &set->options);
    RECORD(most);

    // Plenty of room, just what is promised to be enough, or less.
    int room = random_between(&work->random, 0, 9);
    set->packet_words = room > 2 ? STAGE_WORDS - GUARDS : room ? most : most / 3;
    draw(work, set, room == 3 ? 2 : 1);
    const gtl_draw_stats *stats = &set->list.stats;
    REQUIRE(stats->cut == 0 || set->cluster.flags & GTL_CLUSTER_SPLITS);
    REQUIRE(room == 0 || room == 3 || stats->no_room == 0);
}

void work_mesh_anywhere(workload *work) {
    stage *set = random_stage(&work->random);
    set->packet_words -= set->packet_words == STAGE_WORDS ? GUARDS : 0;
    draw(work, set, 1);
}
