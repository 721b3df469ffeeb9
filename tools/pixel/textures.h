// Each material's texture and sampler.
#ifndef TOOLS_PIXEL_TEXTURES_H
#define TOOLS_PIXEL_TEXTURES_H

#include <epoxy/gl.h>

#include "scene/scene.h"

enum { WRAP_COUNT = WRAP_MIRROR + 1 };

typedef struct pixel_textures {
    GLuint *names; // array: each of the scene's without its alpha, then with; 0 if unused
    GLuint samplers[WRAP_COUNT][WRAP_COUNT];
} pixel_textures;

// To be freed after a failure too.
bool pixel_textures_upload(pixel_textures *out, const scene *world, report *log);
void pixel_textures_free(pixel_textures *textures);

// To the active unit, which must be 0. The material must have a texture.
void pixel_textures_bind(const pixel_textures *textures, const scene_material *material);

#endif
