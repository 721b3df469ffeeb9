#include "emulator/interpreted.h"

#include <stdlib.h>
#include <string.h>

#include "emulator/protocol.h"
#include "export/executable.h"
#include "ps1/registers.h"
#include "r3000/opcodes.h"

enum { IRQ_STATUS = 0x1F801070, GPU_STATUS = 0x1F801814 };
enum { COUNTERS = 0x1F801100, COUNTER_BYTES = 16, COUNTER_MODE = 4, LINE_CYCLES = 2153 };

#define MOST_CYCLES 10000000000u // five minutes on the console

static uint32_t read_device(void *devices, uint32_t address) {
    const interpreted_program *program = devices;
    uint32_t counter = (address - COUNTERS) / COUNTER_BYTES;
    if (counter < COUNT_OF(program->counter_mode)) {
        uint32_t mode = program->counter_mode[counter];
        uint32_t period = mode & PS1_COUNTER1_SCANLINES      ? LINE_CYCLES
                          : mode & PS1_COUNTER2_EIGHTH_CLOCK ? 8
                                                             : 1;
        return (uint16_t)((program->cpu->clock.cycles - program->counter_start[counter]) / period);
    }
    return address == GPU_STATUS   ? PS1_GPU_IDLE | PS1_GPU_WANTS_DATA
           : address == IRQ_STATUS ? PS1_IRQ_VBLANK
                                   : 0;
}

static void write_device(void *devices, uint32_t address, uint32_t value) {
    interpreted_program *program = devices;
    uint32_t counter = (address - COUNTERS) / COUNTER_BYTES;
    if (counter < COUNT_OF(program->counter_mode) && address % COUNTER_BYTES == COUNTER_MODE) {
        program->counter_mode[counter] = value;
        program->counter_start[counter] = program->cpu->clock.cycles;
    }
}

static uint32_t *low_word(const r3000 *cpu, uint32_t offset) {
    return r3000_ram_at(cpu, R3000_RAM_ADDRESS + offset);
}

bool interpreted_load(const char *path, bytes input, interpreted_program *out, report *log) {
    bytes file, whole;
    if (!file_read(path, PS1_RAM_SIZE, &file, log)) {
        return false;
    }
    bool loaded = executable_check(file, log) &&
                  executable_with_payload(file, input.data ? (void *)input.data : "", input.size,
                                          &whole, log);
    free(file.data);
    if (!loaded) {
        return false;
    }
    *out = (interpreted_program){.cpu = r3000_create(whole, PS1_RAM_SIZE)};
    free(whole.data);
    out->cpu->read_device = read_device;
    out->cpu->write_device = write_device;
    out->cpu->devices = out;
    *low_word(out->cpu, EMULATOR_BIOS_B_ENTRY) = R3000_RA << 21 | JR;
    return true;
}

bool interpreted_run(interpreted_program *program, instruction_watcher *watch, void *watcher,
                     bytes *output, report *log) {
    r3000 *cpu = program->cpu;
    while (*low_word(cpu, EMULATOR_ENDING) != EMULATOR_FINISHED) {
        uint32_t address = cpu->pc;
        uint64_t start = cpu->clock.cycles;
        if (start > MOST_CYCLES || !r3000_step(cpu)) {
            return report_error(log, "the program stopped at %08X, on %s", address,
                                cpu->fault ? cpu->fault : "the limit of time");
        }
        if (watch) {
            watch(watcher, address, (unsigned)(cpu->clock.cycles - start));
        }
    }
    *output = (bytes){cpu->ram.data + *low_word(cpu, EMULATOR_OUTPUT_ADDRESS) % PS1_RAM_SIZE,
                      *low_word(cpu, EMULATOR_OUTPUT_SIZE)};
    return true;
}
