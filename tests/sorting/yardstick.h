// How far sorting falls short of a depth buffer. It shares no code with tools/sorting.
#ifndef TESTS_SORTING_YARDSTICK_H
#define TESTS_SORTING_YARDSTICK_H

#include <gtelight/gtelight.h>

#include "compile/compile.h"

// Percentages of the covered pixels whose top face is not the nearest one.
typedef struct sorting_errors {
    double plain, biased;
} sorting_errors;

// Over seeded perspective views: from all round, 15 degrees below the horizon to 65 above, or
// outward from places near the pack's own eye.
typedef enum view_choice { VIEWS_AROUND, VIEWS_FROM_EYE } view_choice;
sorting_errors measure_sorting(const gtl_pack *pack, view_choice views);

// A model or a scene file as `gtelight render` compiles it. A failure ends the program.
compiled_scene compile_file(const char *path, gtl_pack *pack);

#endif
