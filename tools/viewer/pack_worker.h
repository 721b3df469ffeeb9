// Bakes and compiles packs on another thread, one at a time. Its calls all belong to one thread.
#ifndef TOOLS_VIEWER_PACK_WORKER_H
#define TOOLS_VIEWER_PACK_WORKER_H

#include <stdatomic.h>

#include "base/system.h"
#include "pipeline/pipeline.h"

// Start from {0} with `options` set.
typedef struct pack_worker {
    compile_options options;

    bool busy;
    atomic_bool finished;
    atomic_bool unwanted; // set it to make a bake fail at once
    system_thread *thread;
    const scene *world;
    compiled_scene compiled;
    report log;
} pack_worker;

// It must not be busy. There is no queue: the caller starts its latest scene when it is free
// again. Nothing in the scene may change until the result is taken.
void pack_worker_start(pack_worker *worker, const scene *world);

// Waits unless `finished`. `log` is replaced; after a failure it has the error, and `out` is empty.
void pack_worker_take(pack_worker *worker, compiled_scene *out, report *log);

#endif
