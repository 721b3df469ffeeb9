#include "console/workload/workload.h"

enum { GUARDS = 32 };

// Each stage is drawn with each kind of scratch memory on some turn, at each position count.
static void begin_drawing(workload *work, stage *set) {
    set->def.scratch = lend_scratch(work->turn + work->turn / GTL_CLUSTER_MAX_POSITIONS);
    for (int i = 0; i < GUARDS; i++) {
        set->packets[set->packet_words + i] = GUARD_WORD;
    }
    REQUIRE(prepare_stage(set) == GTL_OK);
    load_noise(work);
}

static void end_drawing(workload *work, const stage *set) {
    record_chain(work, &set->list);
    bool nothing_past_the_buffer = set->list.next <= set->list.end;
    for (int i = 0; i < GUARDS; i++) {
        nothing_past_the_buffer &= set->list.end[i] == GUARD_WORD;
    }
    REQUIRE(nothing_past_the_buffer);
    require_scratch_kept(work, set->def.scratch);
}

static void draw(workload *work, stage *set, int times) {
    begin_drawing(work, set);
    while (times--) {
        RECORD(GUARDED(gtl_mesh_draw)(&work->gte, &set->view, &set->mesh, &set->options));
    }
    end_drawing(work, set);
}

void work_mesh_in_view(workload *work) {
    stage *set = random_stage_in_view(&work->random, work->turn);
    size_t most = GUARDED(gtl_mesh_max_words)(&set->def, &set->mesh, &set->options);
    RECORD(most);
    most = most < STAGE_WORDS - GUARDS ? most : STAGE_WORDS - GUARDS;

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

// Two on their own, and the rest as instances.
void work_small_meshes(workload *work) {
    enum { ALONE = 2, PLACES = 8 };
    stage *set = random_small_stage(&work->random, work->turn);
    gtl_transform places[PLACES];
    for (int i = 0; i < PLACES; i++) {
        places[i] = random_place(set, &work->random);
    }
    set->packet_words = work->turn % 5 ? 3000 : random_between(&work->random, 0, 600);
    begin_drawing(work, set);
    for (int i = 0; i < ALONE; i++) {
        set->transform = places[i];
        RECORD(GUARDED(gtl_mesh_draw)(&work->gte, &set->view, &set->mesh, &set->options));
    }
    RECORD(GUARDED(gtl_mesh_draw_instances)(&work->gte, &set->view, &set->mesh, &places[ALONE],
                                            PLACES - ALONE, &set->options));
    end_drawing(work, set);
}
