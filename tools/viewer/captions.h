// The settings in words.
#ifndef TOOLS_VIEWER_CAPTIONS_H
#define TOOLS_VIEWER_CAPTIONS_H

#include "viewer/overlay.h"

const char *pipelines_name(shown_pipelines pipelines);

// Every key, beside what it has set.
void describe_controls(const controls *state, overlay *text);

// With `status` at its end, unless that is null. Printable UTF-8, released with free().
char *window_title(const controls *state, const char *status);

#endif
