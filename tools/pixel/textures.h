// Each material's textures and sampler.
#ifndef TOOLS_PIXEL_TEXTURES_H
#define TOOLS_PIXEL_TEXTURES_H

#include <epoxy/gl.h>

#include "scene/scene.h"

enum { WRAP_COUNT = WRAP_MIRROR + 1 };
enum { BASE_UNIT, EMISSION_UNIT, REFLECTION_UNIT, UNIT_COUNT };

typedef struct pixel_textures {
    GLuint *names;  // array; 0 stands for no texture
    uint32_t *uses; // [UNIT_COUNT * material + unit]: an index into `names`
    GLuint samplers[2][WRAP_COUNT][WRAP_COUNT]; // by `nearest`, then the wrap along U and V
} pixel_textures;

// To be freed after a failure too.
bool pixel_textures_upload(pixel_textures *out, const scene *world, report *log);
void pixel_textures_free(pixel_textures *textures);

// Leaves unit 0 active.
void pixel_textures_bind(const pixel_textures *textures, const scene *world, int material);

#endif
