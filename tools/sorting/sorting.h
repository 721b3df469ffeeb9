// Chooses the nudges with which a pack's faces sort as a depth buffer would show them.
#ifndef TOOLS_SORTING_SORTING_H
#define TOOLS_SORTING_SORTING_H

#include "compile/pack_builder.h"
#include "scene/scene.h"

// The pack is the one compiled from `world`, with all its nodes and no nudges yet.
void choose_nudges(const scene *world, pack_builder *pack);

#endif
