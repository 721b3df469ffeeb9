// Threads that share a pack and nothing else need no lock. Built under ThreadSanitizer.
#include <gtelight/gtelight.h>
#include <gtelight/simd.h>
#include <pthread.h>

#include "shared.h"
#include "support/support.h"

enum { THREADS = 4, FRAMES = 6, SLOTS = 256, WORDS = 40000, VERTICES = 100 };

typedef struct outcome {
    uint32_t table[SLOTS], packets[WORDS];
    gtl_draw_stats stats;
    gtl_status status;
    gtl_xy screen[VERTICES];
    uint16_t depth[VERTICES];
    gtl_color colors[VERTICES];
} outcome;

typedef struct worker {
    const gtl_pack *pack;
    int first_frame;
    outcome frames[FRAMES];
} worker;

static void draw_frame(gtl_gte *gte, const gtl_pack *pack, int number, outcome *out) {
    const gtl_transform turn = {gtl_mat3_rotation(0, number * GTL_TURN / FRAMES, 0), {0, 0, 0}};
    gtl_draw_list list;
    gtl_view_def def;
    gtl_view view;
    gtl_pack_describe_view(pack, NULL, &def);
    def.local_viewer = number % 2;
    out->status = gtl_draw_list_init(&list, out->table, SLOTS, out->packets, WORDS);
    gtl_draw_list_clear(&list);
    out->status |= gtl_view_init(&view, &list, &def);
    out->status |= gtl_pack_draw(gte, &view, pack, &(gtl_draw_options){.transform = &turn});
    out->stats = list.stats;

    for (int i = 0; i < VERTICES; i++) {
        out->colors[i] = (gtl_color){200, 100, 2 * i, 0};
    }
    gtl_view_load(gte, &view, &turn);
    gtl_project_fogged_batch(gte, &(gtl_vertex_batch){VERTICES, pack->geometry.positions,
                                                      pack->geometry.normals, out->colors,
                                                      out->screen, out->depth, out->colors});
}

// Each starts with another frame and other kernels. GTL_SIMD_BEST leaves the choice to a batch.
static void *work(void *argument) {
    worker *own = argument;
    for (int i = 0; i < FRAMES; i++) {
        gtl_gte gte;
        gtl_gte_init(&gte);
        gtl_simd_select(&gte, (gtl_simd)(i * own->first_frame % GTL_SIMD_COUNT));
        int number = (own->first_frame + i) % FRAMES;
        draw_frame(&gte, own->pack, number, &own->frames[number]);
    }
    return NULL;
}

// The lone thread goes last, so that it cannot hide a race over anything made on first use.
static void threads_draw_what_one_thread_draws(void **state) {
    static worker workers[THREADS], alone;
    gtl_pack pack;
    assert_int_equal(gtl_pack_open(&pack, shared_pack, sizeof shared_pack), GTL_OK);
    assert_true(pack.counts.positions >= VERTICES && pack.counts.normals >= VERTICES);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i].pack = &pack;
        workers[i].first_frame = i + 1;
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    alone.pack = &pack;
    work(&alone);
    for (int i = 0; i < FRAMES; i++) {
        assert_int_equal(alone.frames[i].status, GTL_OK);
        assert_true(alone.frames[i].stats.drawn > 20 && alone.frames[i].stats.pieces > 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_memory_equal(workers[i].frames, alone.frames, sizeof alone.frames);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_draw_what_one_thread_draws)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
