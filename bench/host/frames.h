// One frame of Suzanne in each pipeline, from loaded state to RGBA pixels in memory.
#ifndef BENCH_HOST_FRAMES_H
#define BENCH_HOST_FRAMES_H

#include <stdbool.h>

typedef struct frame_times {
    double ps1, pixel; // nanoseconds
    char driver[128];
} frame_times;

// False, after a warning, without GTELIGHT_TEST_DATA or OpenGL.
bool time_frames(double (*now_in_nanoseconds)(void), frame_times *out);

#endif
