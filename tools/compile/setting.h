// What a pack says of its scene as a whole: units, camera, lights, fog and bounds.
#ifndef TOOLS_COMPILE_SETTING_H
#define TOOLS_COMPILE_SETTING_H

#include "compile/compile.h"
#include "compile/pack_builder.h"

// All but the bounds.
bool compile_setting(const scene *world, const compile_options *options, pack_builder *pack,
                     report *log);

// Once the nodes are in.
void compile_bounds(pack_builder *pack);

static inline double pack_units_per_metre(const gtl_pack_scene *setting) {
    return (double)setting->units / setting->metres;
}

#endif
