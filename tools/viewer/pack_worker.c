#include "viewer/pack_worker.h"

#include <string.h>

static void *compile(void *argument) {
    pack_worker *worker = argument;
    compile_scene(worker->world, &worker->options, &worker->compiled, &worker->log);
    worker->finished = true;
    return NULL;
}

void pack_worker_start(pack_worker *worker, const scene *world) {
    worker->world = world;
    worker->busy = true;
    int failure = pthread_create(&worker->thread, NULL, compile, worker);
    if (failure) {
        report_set_error(&worker->log, "cannot start a thread: %s", strerror(failure));
        worker->world = NULL;
        worker->finished = true;
    }
}

void pack_worker_take(pack_worker *worker, compiled_scene *out, report *log) {
    if (worker->world) {
        pthread_join(worker->thread, NULL);
    }
    report_free(log);
    *log = worker->log;
    *out = worker->compiled;
    *worker = (pack_worker){.options = worker->options};
}
