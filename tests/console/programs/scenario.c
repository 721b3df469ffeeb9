// Exercises the emulator harness.
#include "console/programs/scenario.h"

#include "emulator/guest/guest.h"
#include "ps1/gpu.h"

static uint32_t time_loop(uint32_t turns) {
    guest_stopwatch_start();
    __asm__ volatile(".set push; .set noreorder; 1: bnez %0, 1b; addiu %0, -1; .set pop"
                     : "+r"(turns));
    return guest_stopwatch_cycles();
}

int main(void) {
    size_t size;
    uint32_t *input = guest_input(&size);
    switch (input[0]) {
    case SCENARIO_ECHO:
        guest_print("argument ");
        guest_print_number(input[1]);
        break;
    case SCENARIO_LOAD:
        input[0] = *(uint32_t *)input[1];
        break;
    case SCENARIO_CALL:
        ((void (*)(void))input[1])();
        break;
    case SCENARIO_HANG:
        guest_print("last words\n");
        return 0;
    case SCENARIO_STOPWATCH:
        input[0] = time_loop(input[1]);
        break;
    default:
        ps1_gpu_reset();
        ps1_gpu_upload(5, 7, 3, 2, input + 2);
        ps1_gpu_show(320, 256);
    }
    guest_finish(input, size);
}
