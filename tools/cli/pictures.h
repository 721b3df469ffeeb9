// The input's pictures, from either pipeline.
#ifndef TOOLS_CLI_PICTURES_H
#define TOOLS_CLI_PICTURES_H

#include "cli/options.h"

// Adds to the array `frames` one picture or, for a turntable, one from each step round the vertical
// through the camera's target. They are the caller's to free, even after a failure.
bool take_pictures(const options *given, image **frames, report *log);

#endif
