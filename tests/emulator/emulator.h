// Runs a PS-EXE in Mednafen, behind our own boot ROM, for tests and benchmarks. Runs share nothing,
// so any number may go at once. guest/guest.h is the console's side.
#ifndef TESTS_EMULATOR_EMULATOR_H
#define TESTS_EMULATOR_EMULATOR_H

#include "base/file.h"
#include "ps1/pad.h"

// The path of a program built by gtelight_ps1_executable.
#define EMULATOR_PROGRAM(name) GTELIGHT_CONSOLE_DIR "/" name ".exe"

enum { EMULATOR_RAM_BYTES = 2 << 20, EMULATOR_STEP_FRAMES = 12 };

typedef enum emulator_pad {
    EMULATOR_DIGITAL_PAD,
    EMULATOR_ANALOG_PAD,
    EMULATOR_NO_PAD
} emulator_pad;

// A stick pushed fully in a direction such as PS1_PAD_UP.
#define EMULATOR_LEFT_STICK(direction) ((uint32_t)(direction) << 12)
#define EMULATOR_RIGHT_STICK(direction) ((uint32_t)(direction) << 16)

typedef struct emulator_job {
    const char *program; // the path of a PS-EXE

    // For guest_input. It is loaded just after the program's BSS.
    const void *input;
    size_t input_size;

    // 0 waits for guest_finish. Otherwise the run also ends once the program has had this many
    // video frames, or a few more. Such a run goes at the console's own speed.
    int frames;

    bool pal;

    // After `frames`, each step's buttons are held for EMULATOR_STEP_FRAMES or more, and the run
    // ends after the last. Steps press real keys, so they need an X display of their own
    // (xvfb-run).
    emulator_pad pad;
    const uint32_t *steps;
    size_t step_count;

    // Seconds of the PC's processor time before the program counts as hung. 0 means 10.
    double time_limit;
} emulator_job;

typedef struct emulator_result {
    uint8_t *ram;   // EMULATOR_RAM_BYTES
    uint16_t *vram; // 512 rows of 1024
    uint32_t display_x, display_y;
    uint32_t display_mode; // as given to GP1(08h)
    bool display_off;
    char *printed;

    // What guest_finish was given; it points into `ram`.
    const void *output;
    size_t output_size;
} emulator_result;

// A crash or a hang is an error that gives its cause and address, and what was printed.
bool emulator_run(const emulator_job *job, emulator_result *out, report *log);
void emulator_result_free(emulator_result *result);

#endif
