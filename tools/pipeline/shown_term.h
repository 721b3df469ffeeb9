// Showing one term of the lighting on the console, by putting out the rest.
#ifndef TOOLS_PIPELINE_SHOWN_TERM_H
#define TOOLS_PIPELINE_SHOWN_TERM_H

#include "scene/scene.h"

// A scene_shading_copy in which only `settings.term` shows.
scene with_shown_term(const scene *world);

#endif
