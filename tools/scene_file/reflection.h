// An object's `material.reflection`.
#ifndef TOOLS_SCENE_FILE_REFLECTION_H
#define TOOLS_SCENE_FILE_REFLECTION_H

#include "import/importer.h"
#include "scene_file/schema.h"

// For the object that was placed last, from whose model's folders the image may also come.
bool load_reflection(importer *into, const document *source, const reflection_keys *keys,
                     scene_reflection *out);

// Whether its texture lets anything behind it show, which an added reflection would cover.
bool has_see_through_texels(const scene *world, const scene_material *material);

// One that replaces the surface leaves the material plain, opaque and unlit.
void set_reflection(scene_material *material, scene_reflection reflection);

#endif
