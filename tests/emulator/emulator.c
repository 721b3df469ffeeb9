// Prepares a run's folder, and explains how the run ended.
#include "emulator/emulator.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "emulator/mednafen.h"
#include "emulator/protocol.h"
#include "export/executable.h"

enum { SEGMENT_BITS = 0x1FFFFFFF, ENTRY = offsetof(ps1_executable_header, entry) };

static uint32_t word_at(const uint8_t *memory, size_t offset) {
    uint32_t word;
    memcpy(&word, memory + offset, sizeof word);
    return word;
}

static void set_word(uint8_t *memory, size_t offset, uint32_t word) {
    memcpy(memory + offset, &word, sizeof word);
}

static bool write_in(const char *folder, const char *name, bytes contents, report *log) {
    char *path = format_text("%s/%s", folder, name);
    bool written = file_write(path, contents.data, contents.size, log);
    free(path);
    return written;
}

static bool append_input(bytes *program, const emulator_job *job, report *log) {
    bytes longer;
    if (!executable_with_payload(*program, job->input, job->input_size, &longer, log)) {
        return false;
    }
    free(program->data);
    *program = longer;
    return true;
}

static bool prepare(const char *folder, const emulator_job *job, bytes *program, report *log) {
    bytes rom;
    if (!executable_check(*program, log) || (job->input_size && !append_input(program, job, log)) ||
        !file_read(GTELIGHT_CONSOLE_DIR "/boot_rom.bin", EMULATOR_ROM_SIZE, &rom, log)) {
        return false;
    }
    rom.data[EMULATOR_ROM_REGION] = job->pal ? 'E' : 'A';
    set_word(rom.data, EMULATOR_ROM_ENTRY, word_at(program->data, ENTRY));
    set_word(program->data, ENTRY, EMULATOR_ROM_BASE + EMULATOR_ROM_LAUNCH);
    bool written = write_in(folder, MEDNAFEN_ROM, rom, log) &&
                   write_in(folder, MEDNAFEN_PROGRAM, *program, log);
    free(rom.data);
    return written;
}

static const char *exception_name(uint32_t cause) {
    static const char *const NAMES[32] = {
        [0] = "interrupt",
        [4] = "address error on load",
        [5] = "address error on store",
        [6] = "bus error on fetch",
        [7] = "bus error on data",
        [8] = "system call",
        [9] = "break, or a call to address 0",
        [10] = "reserved instruction",
        [11] = "coprocessor unusable",
        [12] = "overflow",
    };
    const char *name = NAMES[cause >> 2 & 31];
    return name ? name : "unknown exception";
}

static char *printed_text(const char *text) {
    const char *start = strstr(text, EMULATOR_START_MARK);
    start = start ? start + strlen(EMULATOR_START_MARK) : "";
    const char *end = strstr(start, EMULATOR_END_MARK);
    end = end ? end : strstr(start, "\nSignal has been caught"); // Mednafen's own farewell
    return format_text("%.*s", (int)(end ? (size_t)(end - start) : strlen(start)), start);
}

static bool judge(mednafen_stop reason, uint32_t pc, emulator_result *out, report *log) {
    const uint8_t *ram = out->ram;
    if (word_at(ram, EMULATOR_ENDING) == EMULATOR_CRASHED) {
        uint32_t cause = word_at(ram, EMULATOR_CAUSE);
        return report_error(log, "crashed: %s (Cause %08x, EPC %08x, BadVAddr %08x), after:\n%s",
                            exception_name(cause), cause, word_at(ram, EMULATOR_EPC),
                            word_at(ram, EMULATOR_BAD_ADDRESS), out->printed);
    }
    if (strstr(out->printed, "[MEM] Unknown")) { // Mednafen carries on where a console would fault
        return report_error(log, "it touched an address with nothing behind it:\n%s", out->printed);
    }
    if (reason == MEDNAFEN_TIME_LIMIT) {
        return report_error(log, "hung: still at PC %08x when time ran out, after:\n%s", pc,
                            out->printed);
    }
    if (word_at(ram, EMULATOR_ENDING) != EMULATOR_FINISHED) {
        return reason == MEDNAFEN_FRAMES_DONE ||
               report_error(log, "it printed the end mark without finishing");
    }
    size_t offset = word_at(ram, EMULATOR_OUTPUT_ADDRESS) & SEGMENT_BITS;
    out->output_size = word_at(ram, EMULATOR_OUTPUT_SIZE);
    if (offset + out->output_size > EMULATOR_RAM_BYTES) {
        return report_error(log, "its output does not lie in main RAM");
    }
    out->output = ram + offset;
    return true;
}

static bool run_in(const char *folder, const emulator_job *job, const sigset_t *interrupts,
                   emulator_result *out, report *log) {
    char *text, *state_path = format_text("%s/" MEDNAFEN_STATE, folder);
    mednafen_stop reason = mednafen_run(folder, job, interrupts, &text);
    out->printed = printed_text(text);
    uint32_t pc;
    bool done;
    if (reason == MEDNAFEN_INTERRUPTED) {
        done = report_error(log, "interrupted");
    } else if (reason == MEDNAFEN_PAD_FAILED) {
        done = report_error(log, "xdotool could not press the pad's keys on this X display");
    } else if (reason == MEDNAFEN_EXITED || !mednafen_read_state(state_path, out, &pc)) {
        done = report_error(log, "Mednafen failed:\n%s", text);
    } else {
        done = judge(reason, pc, out, log);
    }
    arrfree(text);
    free(state_path);
    return done;
}

static int remove_visited(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

bool emulator_run(const emulator_job *job, emulator_result *out, report *log) {
    *out = (emulator_result){0};
    bytes program;
    if (!file_read(job->program, EMULATOR_RAM_BYTES, &program, log)) {
        return false;
    }
    // These signals wait until the folder is gone.
    sigset_t interrupts, before;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    sigaddset(&interrupts, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &interrupts, &before);

    const char *parent = getenv("TMPDIR");
    char *folder = format_text("%s/gtelight-emulator-XXXXXX", parent ? parent : P_tmpdir);
    bool done;
    if (mkdtemp(folder)) {
        done = prepare(folder, job, &program, log) && run_in(folder, job, &interrupts, out, log);
        nftw(folder, remove_visited, 8, FTW_DEPTH | FTW_PHYS);
    } else {
        done = report_error(log, "%s: %s", folder, strerror(errno));
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(folder);
    free(program.data);
    if (!done) {
        report_context(log, "%s", job->program);
        emulator_result_free(out);
    }
    return done;
}

void emulator_result_free(emulator_result *result) {
    free(result->ram);
    free(result->vram);
    free(result->printed);
    *result = (emulator_result){0};
}
