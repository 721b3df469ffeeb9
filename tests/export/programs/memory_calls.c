#include "memory_calls.h"
#include "emulator/guest/guest.h"

int main(void) {
    static memory_case cases[MEMORY_CASES];
    run_memory_cases(cases);
    guest_finish(cases, sizeof cases);
}
