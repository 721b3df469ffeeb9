// OpenGL contexts for the per-pixel renderer, through SDL.
#ifndef TOOLS_PIXEL_CONTEXT_H
#define TOOLS_PIXEL_CONTEXT_H

#include "base/report.h"

// For a program with a window: call it after starting SDL's video and before making the window.
// It asks for OpenGL 3.3 core, with 24 bits of depth.
void pixel_context_request(void);

typedef struct pixel_context pixel_context;

// For a program without one: a current context that needs no display, on a GPU where there is one
// and on Mesa's software driver otherwise. It owns SDL's video. Null after a failure.
pixel_context *pixel_context_open(report *log);
void pixel_context_close(pixel_context *context);

// Of the current context, such as "llvmpipe (LLVM 15.0.6, 256 bits)".
const char *pixel_context_driver(void);

#endif
