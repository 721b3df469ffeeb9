// Runs commands on coprocessor 2, and returns every register after each.
#include "console/programs/gte_steps.h"

#include "emulator/guest/guest.h"

#define EIGHT(X, n)                                                                                \
    X(n) X((n) + 1) X((n) + 2) X((n) + 3) X((n) + 4) X((n) + 5) X((n) + 6) X((n) + 7)
#define THIRTY_TWO(X) EIGHT(X, 0) EIGHT(X, 8) EIGHT(X, 16) EIGHT(X, 24)

#define WRITE(instruction, bank, n)                                                                \
    if (step->written[bank] >> (n)&1) {                                                            \
        __asm__ volatile(instruction " %0, $%1; nop; nop"                                          \
                         :                                                                         \
                         : "r"(step->registers[32 * (bank) + (n)]), "i"(n));                       \
    }
#define READ(instruction, bank, n)                                                                 \
    __asm__ volatile(instruction " %0, $%1; nop"                                                   \
                     : "=r"(step->registers[32 * (bank) + (n)])                                    \
                     : "i"(n));
#define WRITE_DATA(n) WRITE("mtc2", 0, n)
#define WRITE_CONTROL(n) WRITE("ctc2", 1, n)
#define READ_DATA(n) READ("mfc2", 0, n)
#define READ_CONTROL(n) READ("cfc2", 1, n)

enum { OPCODE_COP2 = 0x4A000000, OPCODE_RETURN = 0x03E00008 };
#define UNCACHED 0xA0000000u

// A command is part of its instruction, so that is built here and run past the instruction cache.
static void execute(uint32_t command) {
    static volatile uint32_t code[] = {0, OPCODE_RETURN, 0};
    code[0] = OPCODE_COP2 | command;
    ((void (*)(void))((uintptr_t)code | UNCACHED))();
}

int main(void) {
    size_t size;
    gte_step *steps = guest_input(&size);
    for (gte_step *step = steps; step < steps + size / sizeof *steps; step++) {
        THIRTY_TWO(WRITE_DATA)
        THIRTY_TWO(WRITE_CONTROL)
        execute(step->command);
        THIRTY_TWO(READ_DATA)
        THIRTY_TWO(READ_CONTROL)
    }
    guest_finish(steps, size);
}
