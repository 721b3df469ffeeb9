// The stages among which a frame's cycles are shared out.
#ifndef TOOLS_BUDGET_CPU_STAGE_H
#define TOOLS_BUDGET_CPU_STAGE_H

#include "budget/player_functions.h"

typedef enum cpu_stage {
    CPU_CULL,
    CPU_PROJECT,
    CPU_SHADE,
    CPU_EMIT,
    CPU_CLIP,
    CPU_SUBDIVIDE,
    CPU_OVERLAY,
    CPU_PLAYER, // once a frame: clearing the ordering table, and setting up the view
    CPU_STAGES,
    CPU_CALLERS_STAGE = CPU_STAGES, // for code that any stage may use, such as arithmetic
} cpu_stage;

const char *cpu_stage_name(cpu_stage stage);

cpu_stage cpu_stage_of(const player_function *function);

#endif
