// How a bake is run. Its result does not depend on these.
#ifndef TOOLS_BAKE_OPTIONS_H
#define TOOLS_BAKE_OPTIONS_H

#include <stdbool.h>

// Zeroed, it uses every core and says nothing.
typedef struct bake_options {
    int threads;

    // Called on the caller's thread, with a share that rises to 1. False abandons the bake.
    bool (*progress)(void *context, float share);
    void *context;
} bake_options;

#endif
