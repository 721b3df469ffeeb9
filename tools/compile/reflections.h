// A pack's sphere maps.
#ifndef TOOLS_COMPILE_REFLECTIONS_H
#define TOOLS_COMPILE_REFLECTIONS_H

#include "pack/builder.h"
#include "texture/texture_set.h"

// Adds one to an array for each image that materials reflect.
void request_sphere_maps(const scene *world, texture_request **requests);

// Gives each of the pack's materials its `reflection`. `textures` is the array of what became of
// all the requests.
void compile_reflections(const scene *world, const placed_texture *textures, pack_builder *pack);

#endif
