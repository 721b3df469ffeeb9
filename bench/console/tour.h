// A scene seen from a series of cameras, and what each frame took in the emulator.
#ifndef BENCH_CONSOLE_TOUR_H
#define BENCH_CONSOLE_TOUR_H

#include "compile/compile.h"
#include "frames_protocol.h"

typedef struct tour {
    scene world;
    compiled_scene compiled;
    frames_job job;
    timed_frame frames[MOST_TIMED_FRAMES];
} tour;

// As `gtelight export` would compile it. After a failure there is nothing to free.
// `matte` leaves highlights out, as the usual loop must.
bool compile_file(const char *path, bool matte, scene *world, compiled_scene *out, report *log);

// The budget is fitted to the second, and checked against the first.
typedef enum walker_gaze { LOOKING_AHEAD, LOOKING_ABOUT } walker_gaze;

// Each of these compiles a scene and places its cameras, or returns null.
tour *tour_of_level(walker_gaze gaze, report *log); // a walk through every room of the sample
tour *tour_round(const char *path, report *log);    // a spiral from afar to close by
void tour_free(tour *route);

bool tour_time(tour *route, report *log);

// Those that went to the GPU, whether or not others then cover them.
static inline uint32_t triangles_on_screen(const gtl_draw_stats *stats) {
    return stats->drawn - stats->cut + stats->pieces;
}

#endif
