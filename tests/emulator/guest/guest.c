#include "emulator/guest/guest.h"

#include "emulator/protocol.h"
#include "ps1/executable.h"
#include "ps1/gpu.h"
#include "ps1/registers.h"

#define LOW_RAM(offset) PS1_REGISTER(0x80000000 + (offset))

enum { NTSC_LINE_CYCLES = 2153, PAL_LINE_CYCLES = 2168, COUNTER2_PERIOD = 8 << 16 };

void *guest_input(size_t *size) {
    if (size) {
        *size = ps1_bss_end.size;
    }
    return ps1_bss_end.words;
}

static void print_character(char character) {
    register int argument __asm__("$4") = (unsigned char)character;
    register int function __asm__("$9") = EMULATOR_BIOS_PUTCHAR;
    __asm__ volatile("jalr %0"
                     :
                     : "r"(EMULATOR_BIOS_B_ENTRY), "r"(argument), "r"(function)
                     : "$31", "memory");
}

void guest_print(const char *text) {
    for (; *text; text++) {
        print_character(*text);
    }
}

void guest_print_number(uint32_t value) {
    if (value >= 10) {
        guest_print_number(value / 10);
    }
    print_character((char)('0' + value % 10));
}

void guest_finish(const void *output, size_t size) {
    ps1_gpu_wait();
    LOW_RAM(EMULATOR_OUTPUT_ADDRESS) = (uintptr_t)output;
    LOW_RAM(EMULATOR_OUTPUT_SIZE) = size;
    LOW_RAM(EMULATOR_ENDING) = EMULATOR_FINISHED;
    guest_print(EMULATOR_END_MARK);
    for (;;) {
    }
}

void guest_stopwatch_start(void) {
    PS1_COUNTER_MODE(1) = PS1_COUNTER1_SCANLINES;
    PS1_COUNTER_MODE(2) = PS1_COUNTER2_EIGHTH_CLOCK;
}

// Counter 2 is exact but soon wraps; the count of scanlines says how often it has.
uint32_t guest_stopwatch_cycles(void) {
    uint32_t exact = (PS1_COUNTER_VALUE(2) & 0xFFFF) * 8;
    uint32_t lines = PS1_COUNTER_VALUE(1) & 0xFFFF;
    uint32_t rough = lines * (PS1_GPU_STATUS & PS1_GPU_PAL ? PAL_LINE_CYCLES : NTSC_LINE_CYCLES);
    return exact + (rough - exact + COUNTER2_PERIOD / 2) / COUNTER2_PERIOD * COUNTER2_PERIOD;
}
