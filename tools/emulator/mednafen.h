// The Mednafen process, and the files that it reads and leaves in its folder.
#ifndef TOOLS_EMULATOR_MEDNAFEN_H
#define TOOLS_EMULATOR_MEDNAFEN_H

#include <signal.h>

#include "emulator/emulator.h"

#define MEDNAFEN_ROM "rom.bin"
#define MEDNAFEN_PROGRAM "program.exe"
#define MEDNAFEN_STATE "state"

typedef enum mednafen_stop {
    MEDNAFEN_END_MARK,
    MEDNAFEN_FRAMES_DONE,
    MEDNAFEN_TIME_LIMIT,
    MEDNAFEN_INTERRUPTED,
    MEDNAFEN_EXITED,
} mednafen_stop;

// Returns once the process is gone, which is soon after one of the blocked `interrupts` is pending.
// `text` receives all that it printed, as an array that ends in a zero.
mednafen_stop mednafen_run(const char *folder, const emulator_job *job, const sigset_t *interrupts,
                           char **text);

// Fills in RAM, VRAM, the display origin and the program counter from the saved state.
bool mednafen_read_state(const char *path, emulator_result *out, uint32_t *pc);

#endif
