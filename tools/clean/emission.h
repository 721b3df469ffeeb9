// The console has no emission term, so emission is restated in terms that it has.
#ifndef TOOLS_CLEAN_EMISSION_H
#define TOOLS_CLEAN_EMISSION_H

#include "scene/scene.h"

// It borrows from the scene that it was made from, which must outlive it.
typedef struct restated_scene {
    scene world;
    size_t borrowed_meshes, borrowed_textures;
} restated_scene;

// Afterwards a lit material has `emission` only where the bake is to add it. An unlit one that
// has any was made here: its colour already shows it, and the field records what it gives off.
// Overlays add triangles, which must not be simplified apart from those under them.
restated_scene restate_emission(const scene *world);
void restated_scene_free(restated_scene *restated);

#endif
