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

enum { STACK_LIMIT = 0x1F0000, SEGMENT_BITS = 0x1FFFFFFF };

// A PS-EXE's header.
enum { ENTRY = 0x10, LOAD_ADDRESS = 0x18, LOAD_SIZE = 0x1C, BSS_ADDRESS = 0x28, BSS_SIZE = 0x2C };
enum { SECTOR = 0x800 };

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

// Lengthens the program, so that the loader brings the input in with it.
static bool append_input(bytes *program, const emulator_job *job, report *log) {
    size_t load = word_at(program->data, LOAD_ADDRESS) & SEGMENT_BITS;
    size_t start = (size_t)(word_at(program->data, BSS_ADDRESS) & SEGMENT_BITS) +
                   word_at(program->data, BSS_SIZE) + sizeof(uint32_t);
    if (start < load + program->size - SECTOR + sizeof(uint32_t) || start > STACK_LIMIT) {
        return report_error(log, "its header gives no BSS for the input to follow");
    }
    if (job->input_size > STACK_LIMIT - start) {
        return report_error(log, "the input has %zu bytes, and RAM has room for %zu",
                            job->input_size, STACK_LIMIT - start);
    }
    size_t load_size = (start - load + job->input_size + SECTOR - 1) / SECTOR * SECTOR;
    uint8_t *longer = ALLOCATE(uint8_t, SECTOR + load_size);
    memcpy(longer, program->data, program->size);
    set_word(longer, LOAD_SIZE, (uint32_t)load_size);
    set_word(longer, SECTOR + start - load - sizeof(uint32_t), (uint32_t)job->input_size);
    memcpy(longer + SECTOR + start - load, job->input, job->input_size);
    free(program->data);
    *program = (bytes){longer, SECTOR + load_size};
    return true;
}

static bool check_program(bytes program, report *log) {
    if (program.size <= SECTOR || memcmp(program.data, "PS-X EXE", 8) != 0) {
        return report_error(log, "this is not a PS-EXE");
    }
    if (program.size % SECTOR != 0 || word_at(program.data, LOAD_SIZE) != program.size - SECTOR) {
        return report_error(log, "its length is not the whole sectors that its header gives");
    }
    return true;
}

static bool prepare(const char *folder, const emulator_job *job, bytes *program, report *log) {
    bytes rom;
    if (!check_program(*program, log) || (job->input_size && !append_input(program, job, log)) ||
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
