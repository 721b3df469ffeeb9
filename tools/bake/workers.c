#include "bake/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "scene/vectors.h"

enum { BATCHES_PER_THREAD = 256 };

typedef struct loop {
    void (*job)(void *context, size_t index);
    void *context;
    size_t count, batch;
    atomic_size_t next;
} loop;

static bool run_batch(loop *work) {
    size_t first = atomic_fetch_add(&work->next, work->batch);
    for (size_t i = first; i < MIN(first + work->batch, work->count); i++) {
        work->job(work->context, i);
    }
    return first < work->count;
}

static void *run_batches(void *work) {
    while (run_batch(work)) {
    }
    return NULL;
}

static int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void tell_progress(workers *team, float share) {
    const bake_options *options = team->options;
    team->share = share;
    team->abandoned =
        team->abandoned || (options->progress && !options->progress(options->context, share));
}

void workers_run(workers *team, size_t count, void (*job)(void *context, size_t index),
                 void *context, float until) {
    if (team->abandoned) {
        return;
    }
    size_t wanted = (size_t)(team->options->threads ? team->options->threads : core_count());
    loop work = {job, context, count, count / (wanted * BATCHES_PER_THREAD) + 1, 0};
    pthread_t *threads = ALLOCATE(pthread_t, wanted);
    size_t started = 0;
    while (started + 1 < MIN(wanted, count) &&
           pthread_create(&threads[started], NULL, run_batches, &work) == 0) {
        started++;
    }
    float from = team->share;
    while (!team->abandoned && run_batch(&work)) {
        tell_progress(team, fminf(until, glm_lerp(from, until, (float)work.next / (float)count)));
    }
    work.next = count;
    for (size_t i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
    }
    free(threads);
    tell_progress(team, until);
}
