// What a pack says of its scene as a whole: units, camera, fog and bounds.
#ifndef TOOLS_COMPILE_SETTING_H
#define TOOLS_COMPILE_SETTING_H

#include "compile/convert.h"
#include "compile/options.h"
#include "pack/builder.h"

// The scene's units, or else ones that suit its size and camera. `box` is its scene_bounds.
bool choose_space(const scene *world, scene_box box, pack_space *space, report *log);

// The camera and its target, for a picture of `height` lines.
bool compile_camera(const scene_camera *camera, int height, const pack_space *space,
                    gtl_pack_scene *setting, report *log);

// All but the lights and the bounds.
bool compile_setting(const scene *world, const compile_options *options, pack_builder *pack,
                     pack_space *space, report *log);

// Once the nodes are in.
void compile_bounds(pack_builder *pack);
void allow_for_split_faces(pack_builder *pack);

#endif
