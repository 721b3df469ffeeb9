// Scenes built in memory, and what the console pipeline makes of them.
#ifndef TESTS_COMPILE_SCENES_H
#define TESTS_COMPILE_SCENES_H

#include "pipeline/pipeline.h"
#include "render/ps1_renderer.h"
#include "support/support.h"

// A black void with the eye at (0, 0, 4), a 90 degree field (30 pixels a metre at the origin), no
// ambient light, and one white light from the eye's side. Material 0 is white.
scene empty_scene(void);

// Each returns the new one's index. The grid is 2 by 2 metres, faces +Z, and has UVs from 0 to 1.
int add_grid(scene *world, int cells);
int add_box(scene *world);  // from -1 to 1
int add_room(scene *world); // the same, facing inward
int add_material(scene *world, vec3s color);
int add_node(scene *world, const char *name, int parent, mat4s local, int mesh, int material);

// Gives the material a `size` by `size` checkerboard of single texels.
void add_checkerboard(scene *world, int material, int size, rgba even, rgba odd);

typedef struct shot {
    compiled_scene compiled;
    ps1_renderer renderer;
    image picture;
} shot;

// At 320 by 240 without dither. Frees the scene.
shot *take_shot(scene *world);
void free_shot(shot *taken);

// Replaces the picture with the one from this eye.
void reshoot(shot *taken, vec3s eye, vec3s target);

// The error with which the scene is refused. Frees the scene; valid until the next call.
const char *refusal_of(scene *world);

static inline rgba pixel_at(const shot *taken, int x, int y) {
    return taken->picture.pixels[y * taken->picture.width + x];
}

static inline mat4s moved(float x, float y, float z) {
    return glms_translate_make((vec3s){{x, y, z}});
}

#endif
