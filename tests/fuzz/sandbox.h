// Reads any scene file within a scratch folder: whatever model it names is one tiny model there.
#ifndef TESTS_FUZZ_SANDBOX_H
#define TESTS_FUZZ_SANDBOX_H

#include "compile/compile.h"

// As read_scene, from the file's text.
bool sandbox_import(const uint8_t *text, size_t size, scene *out, report *log);

// As the command does it, but with so few triangles added that it is quick.
bool sandbox_compile(scene *world, compiled_scene *out, report *log);

#endif
