// What a pack and its frames would cost on the console.
#ifndef TOOLS_BUDGET_BUDGET_H
#define TOOLS_BUDGET_BUDGET_H

#include "budget/work.h"
#include "export/console_ram.h"

// The CPU's clock over 60. The CPU and the GPU work at once, so each has all of a frame.
enum { CYCLES_AT_60_HZ = 33868800 / 60, CYCLES_AT_30_HZ = 2 * CYCLES_AT_60_HZ };

typedef struct frame_budget {
    gtl_draw_stats stats;
    size_t packet_bytes;
    frame_work work;
    double cpu_cycles, gpu_cycles; // estimates, both in the CPU's cycles
} frame_budget;

// Draws a frame as ps1_renderer_draw does, and accounts for it.
bool budget_draw(ps1_renderer *renderer, const gtl_camera *camera, frame_budget *out, report *log);

// As `gtelight export` counts it for an .exe. It may draw other frames with the renderer.
ram_use budget_ram(ps1_renderer *renderer);

#endif
