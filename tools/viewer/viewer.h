// The live viewer.
#ifndef TOOLS_VIEWER_VIEWER_H
#define TOOLS_VIEWER_VIEWER_H

#include "compile/compile.h"
#include "viewer/controls.h"
#include "viewer/live_scene.h"

typedef struct viewer_options {
    scene_loader loader;
    compile_options compile;
    shown_pipelines pipelines;
} viewer_options;

// Until the user quits. It fails if the first load does, or for want of a window; later errors
// are shown in the window and printed.
bool viewer_run(const viewer_options *options, report *log);

#endif
