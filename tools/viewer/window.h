// The window, its input and an OpenGL context. SDL stays behind this header.
#ifndef TOOLS_VIEWER_WINDOW_H
#define TOOLS_VIEWER_WINDOW_H

#include "viewer/controls.h"

typedef struct window window;

// Null after a failure. It opens without OpenGL too.
window *window_open(report *log);
void window_close(window *shown);

// Makes an OpenGL 3.3 context current, for drawing off screen.
bool window_start_opengl(window *shown, report *log);
bool window_use_opengl(window *shown, report *log);

// In seconds.
double window_time(void);

// Sleeps briefly, `seconds` at most, then gives `state` the input and returns the effects.
unsigned window_read_input(controls *state, double seconds);

// In pixels.
void window_size(const window *shown, int *width, int *height);

// `title` is UTF-8.
bool window_show(window *shown, const image *picture, const char *title, report *log);

#endif
