// The benchmark's modes that work on the walk through the sample level. Each prints its results.
#ifndef BENCH_CONSOLE_WALK_H
#define BENCH_CONSOLE_WALK_H

#include "tour.h"

// A row for each frame.
bool walk_list(report *log);

// Writes level.gtl, and that frame's gtl_camera as camera.bin. The pack's own camera is the same.
bool walk_save(const char *frame, const char *folder, report *log);

#endif
