// Each cheaper way to draw gives the packets of the plain way.
#include "library/outcome.h"
#include "library/random_stage.h"

static outcome expected;

static void draw_again(stage *set, const gtl_mesh *mesh) {
    assert_int_equal(prepare_stage(set), GTL_OK);
    set->status = gtl_mesh_draw(&set->gte, &set->view, mesh, &set->options);
}

static void instances_equal_a_draw_for_each(void **state) {
    enum { PLACES = 12 };
    random_state random = {1};
    int whole = 0, cut = 0, culled = 0, fogged = 0, full = 0;
    for (uint32_t turn = 0; turn < 1500; turn++) {
        stage *set = random_small_stage(&random, turn);
        gtl_transform places[PLACES];
        for (int i = 0; i < PLACES; i++) {
            places[i] = random_place(set, &random);
        }
        set->packet_words = turn % 4 ? STAGE_WORDS : random_between(&random, 0, 1000);
        assert_int_equal(prepare_stage(set), GTL_OK);
        set->status = GTL_OK;
        for (int i = 0; i < PLACES; i++) {
            gtl_draw_options options = set->options;
            options.transform = &places[i];
            if (gtl_mesh_draw(&set->gte, &set->view, &set->mesh, &options) != GTL_OK) {
                set->status = GTL_BUFFER_FULL;
            }
        }
        keep_outcome(&expected, set);

        assert_int_equal(prepare_stage(set), GTL_OK);
        gtl_gte_init(&set->gte);
        set->status = gtl_mesh_draw_instances(&set->gte, &set->view, &set->mesh, places, PLACES,
                                              &set->options);
        assert_same_outcome(&expected, set);
        const gtl_draw_stats *stats = &set->list.stats;
        assert_int_equal((uint64_t)stats->drawn + stats->back_facing + stats->out_of_view +
                             stats->no_room,
                         PLACES * set->mesh.triangle_count);
        whole += stats->drawn > stats->cut;
        cut += stats->cut > 0;
        culled += stats->out_of_view > 0;
        fogged += stats->drawn && set->def.fog.far_depth;
        full += set->status == GTL_BUFFER_FULL;
    }
    assert_true(whole > 100 && cut > 100 && culled > 100 && fogged > 100 && full > 100);
}

static void instances_need_no_options_and_may_be_none(void **state) {
    stage *set = new_stage();
    assert_int_equal(draw_stage(set), 1);
    keep_outcome(&expected, set);
    assert_int_equal(prepare_stage(set), GTL_OK);
    assert_int_equal(gtl_mesh_draw_instances(&set->gte, &set->view, &set->mesh, NULL, 0, NULL),
                     GTL_OK);
    set->status =
        gtl_mesh_draw_instances(&set->gte, &set->view, &set->mesh, &set->transform, 1, NULL);
    assert_same_outcome(&expected, set);
}

// A second cluster, without faces, keeps a mesh off the small path.
static void a_small_draw_equals_a_full_one(void **state) {
    random_state random = {2};
    int shown = 0;
    for (uint32_t turn = 0; turn < 6000; turn++) {
        stage *set = random_small_stage(&random, turn);
        set->transform = turn % 4 ? random_place(set, &random) : set->transform;
        set->packet_words = turn % 7 ? STAGE_WORDS : random_between(&random, 0, 300);
        draw_again(set, &set->mesh);
        keep_outcome(&expected, set);

        gtl_cluster clusters[2] = {set->cluster, set->cluster};
        clusters[1].smooth_face_count = clusters[1].flat_face_count = 0;
        clusters[1].triangle_count = 0;
        gtl_mesh padded = set->mesh;
        padded.clusters = clusters;
        padded.cluster_count = 2;
        gtl_gte_init(&set->gte);
        draw_again(set, &padded);
        assert_same_outcome(&expected, set);
        shown += set->list.stats.drawn > 0;
    }
    assert_true(shown > 2000);
}

static void a_draws_own_rig_equals_a_view_with_that_rig(void **state) {
    random_state random = {3};
    const gtl_light_rig unused = {{{{GTL_ONE, 0, 0, 0}, {0, GTL_ONE, 0}}}, {900, 0, 2000}};
    int shown = 0;
    for (uint32_t turn = 0; turn < 3000; turn++) {
        stage *set =
            turn % 3 ? random_stage_in_view(&random, turn) : random_small_stage(&random, turn);
        set->options.rig = NULL;
        if (turn % 5 == 0) {
            gtl_point *eye = &set->def.camera.eye, pivot = set->transform.translation;
            *eye = (gtl_point){eye->x - pivot.x, eye->y - pivot.y, eye->z - pivot.z};
            set->options.transform = NULL;
        }
        draw_again(set, &set->mesh);
        keep_outcome(&expected, set);

        const gtl_light_rig rig = set->def.rig;
        set->def.rig = unused;
        set->options.rig = &rig;
        draw_again(set, &set->mesh);
        set->options.rig = NULL;
        assert_same_outcome(&expected, set);
        shown += set->list.stats.drawn > 0;
    }
    assert_true(shown > 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_equal_a_draw_for_each),
        cmocka_unit_test(instances_need_no_options_and_may_be_none),
        cmocka_unit_test(a_small_draw_equals_a_full_one),
        cmocka_unit_test(a_draws_own_rig_equals_a_view_with_that_rig),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
