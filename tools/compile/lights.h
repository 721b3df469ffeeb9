// A scene's lights, as a pack's rig and its sources.
#ifndef TOOLS_COMPILE_LIGHTS_H
#define TOOLS_COMPILE_LIGHTS_H

#include "base/report.h"
#include "compile/convert.h"
#include "compile/pack_builder.h"
#include "scene/scene.h"

// Such a point or spot light is evaluated for each vertex, so shades must be anchored.
bool has_dynamic_lamp(const scene *world);

void compile_lights(const scene *world, const pack_space *space, pack_builder *pack, report *log);

#endif
