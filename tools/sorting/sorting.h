// Chooses the depth biases with which a pack's faces sort as a depth buffer would show them.
#ifndef TOOLS_SORTING_SORTING_H
#define TOOLS_SORTING_SORTING_H

#include "pack/builder.h"
#include "scene/scene.h"

// What the depth biases leave wrong, as shares of the pictures.
typedef struct sorting_outcome {
    float error;
    float curable; // of that, what the faces below are to blame for
    bool *divide;  // for each of the pack's faces, whether halving it should help; released with
                   // free()
} sorting_outcome;

// The pack is the one compiled from `world`, with all its nodes and no depth biases yet. `in_level`
// says for each of its faces whether it belongs to a level. Sets the scene's `sorting_reach` too.
sorting_outcome choose_depth_biases(const scene *world, const bool *in_level, pack_builder *pack);

#endif
