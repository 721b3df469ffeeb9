// An OpenGL context for a group of tests, and small scenes to draw in it.
#ifndef TESTS_PIXEL_STUDIO_H
#define TESTS_PIXEL_STUDIO_H

#include "pixel/pixel_renderer.h"
#include "support/support.h"

int open_studio(void **state);
int close_studio(void **state);

// Black, with no lights and full ambient light. From (0, 0, 1), it sees from -1 to 1 at z = 0.
scene empty_stage(void);

// A node whose square, from -1 to 1 at `z`, faces +Z. Returns its material, valid until the next.
scene_material *add_square(scene *world, float z, vec3s color);

// A texture of one row, for the last material.
void add_stripes(scene *world, const rgba *texels, int count);

image picture_of(const scene *world, int width, int height, pixel_edges edges);

#endif
