// Mednafen reads its pad from the keyboard, so each button gets a letter, which xdotool presses.
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "emulator/mednafen.h"

enum { SCANCODE_OF_A = 4, DIGITAL_BUTTONS = 16 };

// In the order of the bits.
// clang-format off
static const char *const BUTTONS[] = {
    "select", "l3", "r3", "start", "up", "right", "down", "left",
    "l2", "r2", "l1", "r1", "triangle", "circle", "cross", "square",
    "lstick_up", "lstick_right", "lstick_down", "lstick_left",
    "rstick_up", "rstick_right", "rstick_down", "rstick_left"};
// clang-format on

void mednafen_add_pad(char ***arguments, emulator_pad pad) {
    static const char *const DEVICES[] = {"gamepad", "dualanalog", "none"};
    arrput(*arguments, format_text("-psx.input.port1"));
    arrput(*arguments, format_text("%s", DEVICES[pad]));
    for (int i = 0; i < (int)COUNT_OF(BUTTONS) && pad != EMULATOR_NO_PAD; i++) {
        bool of_a_stick = i >= DIGITAL_BUTTONS || (1 << i & (PS1_PAD_L3 | PS1_PAD_R3));
        if (pad == EMULATOR_ANALOG_PAD || !of_a_stick) {
            arrput(*arguments, format_text("-psx.input.port1.%s.%s", DEVICES[pad], BUTTONS[i]));
            arrput(*arguments, format_text("keyboard 0x0 %d", SCANCODE_OF_A + i));
        }
    }
}

static bool succeeds(const char **arguments) {
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, (char **)arguments, environ) == 0) {
        waitpid(child, &status, 0);
    }
    return status == 0;
}

bool mednafen_focus(pid_t mednafen) {
    char *id = format_text("%d", mednafen);
    bool done = succeeds((const char *[]){"xdotool", "search", "--onlyvisible", "--all", "--pid",
                                          id, "--name", "", "windowfocus", "--sync", NULL});
    free(id);
    return done;
}

bool mednafen_hold(uint32_t before, uint32_t held) {
    char letters[COUNT_OF(BUTTONS)][2] = {0};
    const char *arguments[2 + 2 * COUNT_OF(BUTTONS)] = {"xdotool"}, **next = arguments + 1;
    for (size_t i = 0; i < COUNT_OF(BUTTONS); i++) {
        if ((before ^ held) >> i & 1) {
            letters[i][0] = (char)('a' + i);
            *next++ = held >> i & 1 ? "keydown" : "keyup";
            *next++ = letters[i];
        }
    }
    return before == held || succeeds(arguments);
}
