// Emission costs a baked surface nothing, since it can be part of the light that is stored.
#ifndef TOOLS_BAKE_EMISSION_H
#define TOOLS_BAKE_EMISSION_H

#include "bake/faces.h"

// Moves each lit material's emission into the light of its faces' corners. Such a material must
// serve only these faces, and its emission texture must be its base texture.
void add_emission_to_light(scene *world, face_set *set);

#endif
