// The Mednafen process, and the files that it reads and leaves in its folder.
#ifndef TESTS_EMULATOR_MEDNAFEN_H
#define TESTS_EMULATOR_MEDNAFEN_H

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
    MEDNAFEN_PAD_FAILED,
    MEDNAFEN_EXITED,
} mednafen_stop;

// Returns once the process is gone, which is soon after one of the blocked `interrupts` is pending.
// `text` receives all that it printed, as an array that ends in a zero.
mednafen_stop mednafen_run(const char *folder, const emulator_job *job, const sigset_t *interrupts,
                           char **text);

// Adds the arguments that plug in the pad and bind its keys to an array of new strings.
void mednafen_add_pad(char ***arguments, emulator_pad pad);

// With no window manager, nothing else gives its window the keyboard.
bool mednafen_focus(pid_t mednafen);

// Presses and releases keys, to go from one step's buttons to the next's.
bool mednafen_hold(uint32_t before, uint32_t held);

// Fills in RAM, VRAM, the display's state and the program counter from the saved state.
bool mednafen_read_state(const char *path, emulator_result *out, uint32_t *pc);

#endif
