// Loops that run on every core.
#ifndef TOOLS_BAKE_WORKERS_H
#define TOOLS_BAKE_WORKERS_H

#include <stddef.h>

#include "bake/options.h"

typedef struct workers {
    const bake_options *options;
    float share;    // of the whole bake that is done
    bool abandoned; // from then on, no job runs
} workers;

// Runs job(context, i) for each i below `count`, in any order, while the share rises to `until`.
//
// No thread outlives the call. file_write holds signals back on its own thread only, so a pool
// would let Ctrl-C end the program with half a file written.
void workers_run(workers *team, size_t count, void (*job)(void *context, size_t index),
                 void *context, float until);

#endif
