// Screenshots and saved scenes. Each goes in the current folder, under the input's name and the
// first number that is free. These return that name, released with free(), or null after a failure.
#ifndef TOOLS_VIEWER_FRESH_FILES_H
#define TOOLS_VIEWER_FRESH_FILES_H

#include "scene/scene.h"

char *save_fresh_picture(const image *picture, const char *input, report *log);
char *save_fresh_scene(const scene *world, report *log);

#endif
