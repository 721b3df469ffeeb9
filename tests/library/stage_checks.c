#include <string.h>

#include "library/stage.h"

int draw_stage(stage *set) {
    memset(set->packets, 0xAB, sizeof set->packets);
    assert_int_equal(prepare_stage(set), GTL_OK);
    set->status = gtl_mesh_draw(&set->gte, &set->view, &set->mesh, &set->options);

    assert_true(set->list.next <= set->list.end);
    assert_true((size_t)(set->list.next - set->packets) <=
                gtl_mesh_max_words(&set->def, &set->mesh, &set->options));
    for (int i = 0; i < 64 && set->packet_words + i < STAGE_WORDS; i++) {
        assert_int_equal(set->list.end[i], 0xABABABAB);
    }
    const gtl_draw_stats *stats = &set->list.stats;
    assert_int_equal((uint64_t)stats->drawn + stats->back_facing + stats->out_of_view +
                         stats->no_room,
                     set->mesh.triangle_count);
    assert_ptr_equal(set->list.end, set->packets + set->packet_words);
    if (set->packet_words >= gtl_mesh_max_words(&set->def, &set->mesh, &set->options) ||
        !(stats->no_room + stats->lost_pieces)) {
        assert_int_equal(set->status, GTL_OK);
        assert_int_equal(stats->no_room, 0);
    } else if (stats->no_room) {
        assert_int_equal(set->status, GTL_BUFFER_FULL);
    }
    return read_polygons(&set->list, set->drawn, STAGE_POLYGONS);
}
