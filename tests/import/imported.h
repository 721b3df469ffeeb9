// Importing a test's files, and looking at the result.
#ifndef TESTS_IMPORT_IMPORTED_H
#define TESTS_IMPORT_IMPORTED_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene_file/read_scene.h"
#include "support/support.h"

#define TRIANGLE_OBJ "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

// Fails the test unless the import succeeds. The scene lasts until the next import.
const scene *imported(const char *path);

// The last import's warnings, a line each.
const char *import_warnings(void);

// The message must name the file and hold `cause`.
void assert_refused(const char *path, const char *cause);

// The same for the file's start, at every `step`th length from `shortest` to `longest`.
void assert_refused_when_cut(const char *name, const void *data, size_t shortest, size_t longest,
                             size_t step);

// As scratch_text.
const char *scratch_printf(const char *name, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// A PNG of one pixel.
const char *scratch_image(const char *name, rgba color);

const scene_node *node_named(const scene *world, const char *name);

// The `index`th triangle corner of the whole scene, with its position in the world.
scene_vertex corner_at(const scene *world, size_t index);
const scene_material *material_at(const scene *world, size_t corner);

#define assert_vector(actual, ...)                                                                 \
    check_vector((actual).raw, (float[]){__VA_ARGS__}, COUNT_OF((actual).raw), __FILE__, __LINE__)
void check_vector(const float *actual, const float *expected, size_t count, const char *file,
                  int line);

#endif
