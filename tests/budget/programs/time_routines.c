// Runs and times each of the routines that it is given, and gives them back.
#include <gtelight/view.h>

#include "emulator/guest/guest.h"
#include "ps1/gpu.h"
#include "ps1/registers.h"
#include "routines.h"

typedef void entry_point(uint32_t *data, void *scratchpad);

static __attribute__((noinline)) void empty_cache(void) {
    __asm__ volatile(".rept 1024\n nop\n .endr");
}

static __attribute__((noinline)) uint32_t time_call(routine *timed) {
    PS1_COUNTER_MODE(2) = 0; // counts every cycle
    uint32_t start = PS1_COUNTER_VALUE(2);
    ((entry_point *)timed->code)(timed->data, ((gtl_scratch)GTL_SCRATCHPAD).bytes);
    return (PS1_COUNTER_VALUE(2) - start) & 0xFFFF;
}

// Now and then Mednafen's counter reads a cycle or two short, so the larger of two tries is kept.
static void time_routine(routine *timed) {
    for (int i = 0; i < 4; i++) {
        if (i % 2 == 0) {
            empty_cache();
        }
        uint32_t cycles = time_call(timed), *kept = &timed->cycles[i % 2];
        *kept = cycles > *kept ? cycles : *kept;
    }
}

int main(void) {
    size_t size;
    routine *routines = guest_input(&size);
    ps1_gpu_reset();
    for (size_t i = 0; i < size / sizeof *routines; i++) {
        time_routine(&routines[i]);
    }
    guest_finish(routines, size);
}
