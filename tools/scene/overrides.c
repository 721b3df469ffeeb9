#include "scene/overrides.h"

void scene_apply_overrides(scene *world, const scene_overrides *overrides) {
    if (overrides->has_specular) {
        scene_set_specular(world, overrides->specular);
    }
    if (overrides->has_shininess) {
        scene_set_shininess(world, overrides->shininess);
    }
    if (overrides->has_viewer) {
        world->settings.distant_viewer = overrides->distant_viewer;
    }
    if (overrides->has_term) {
        world->settings.term = overrides->term;
    }
}
