#include "console/workload/workload.h"

enum { MOST_VERTICES = 300, MARGIN = 4, PLACES = MOST_VERTICES + 2 * MARGIN };
enum { PROJECTS = 1, LIGHTS = 2 };

static gtl_vec3 positions[PLACES], normals[PLACES];
static gtl_color tints[PLACES], colors[PLACES];
static gtl_xy screen[PLACES];
static uint16_t depth[PLACES];

// Arrays that a call does not use are null.
static void run_batch(workload *work, const char *name,
                      void (*call)(gtl_gte *, const gtl_vertex_batch *), int uses, size_t count) {
    size_t first = MARGIN - random_word(&work->random) % 2; // depths are aligned to 2 alone
    bool in_place = random_word(&work->random) % 3 == 0;
    for (size_t i = 0; i < count + 2 * MARGIN; i++) {
        bool inside = i >= first && i < first + count;
        colors[i] = in_place && inside ? tints[i] : gtl_color_from_word(GUARD_WORD);
        screen[i] = gtl_xy_from_word(GUARD_WORD);
        depth[i] = (uint16_t)GUARD_WORD;
    }
    gtl_vertex_batch batch = {.count = count};
    if (uses & PROJECTS) {
        batch.positions = &positions[first];
        batch.screen = &screen[first];
        batch.depth = &depth[first];
    }
    if (uses & LIGHTS) {
        batch.normals = &normals[first];
        batch.tints = in_place ? &colors[first] : &tints[first];
        batch.colors = &colors[first];
    }
    gtl_gte_state before;
    gtl_gte_save(&work->gte, &before);
    GUARDED (*call)(&work->gte, &batch);
    require_control_registers(work, &before);

    bool guards_kept = true;
    for (size_t i = 0; i < count + 2 * MARGIN; i++) {
        if (i >= first && i < first + count) {
            record_word(work, name, gtl_xy_word(screen[i]));
            record_word(work, name, depth[i]);
            record_word(work, name, gtl_color_word(colors[i]));
        } else {
            guards_kept &= gtl_xy_word(screen[i]) == GUARD_WORD &&
                           depth[i] == (uint16_t)GUARD_WORD &&
                           gtl_color_word(colors[i]) == GUARD_WORD;
        }
    }
    REQUIRE(guards_kept);
}

// Inputs that end where the scratchpad does; the harness fails a read beyond it.
static void run_at_memory_end(workload *work, size_t count) {
    gtl_vec3 *end = memory_end();
    gtl_vec3 *vectors = end - count;
    for (size_t i = 0; i < count; i++) {
        vectors[i] = positions[i];
    }
    gtl_vertex_batch batch = {count,  vectors, vectors, (gtl_color *)end - count,
                              screen, depth,   colors};
    gtl_project_batch(&work->gte, &batch);
    gtl_light_batch(&work->gte, &batch);
    gtl_project_fogged_batch(&work->gte, &batch);
    gtl_project_lit_batch(&work->gte, &batch);
    RECORD(count ? gtl_color_word(colors[count - 1]) : 0);
}

void work_batches(workload *work) {
    size_t count = work->turn / 2 % 20;
    count = count < 18 ? count : (size_t)random_between(&work->random, 18, MOST_VERTICES);
    load_random_registers(work);
    for (size_t i = 0; i < count + 2 * MARGIN; i++) {
        positions[i] = random_vector(work, work->turn % 2 ? 16 : 11);
        normals[i] = random_vector(work, work->turn % 2 ? 16 : 13);
        bool repeated = i && random_word(&work->random) % 2;
        tints[i] = repeated ? tints[i - 1] : gtl_color_from_word(random_word(&work->random));
    }
#define RUN(call, uses) run_batch(work, #call, call, uses, count)
    RUN(gtl_project_lit_batch, PROJECTS | LIGHTS);
    RUN(gtl_project_fogged_batch, PROJECTS | LIGHTS);
    RUN(gtl_project_batch, PROJECTS);
    RUN(gtl_light_batch, LIGHTS);
    run_at_memory_end(work, count % 128);
}
