// Sends its input to the GPU: packets whose links are offsets, each leading to the one after it.
#include "emulator/guest/guest.h"
#include "ps1/gpu.h"

enum { END_OF_CHAIN = 0xFFFFFF };

int main(void) {
    uint32_t *first = guest_input(NULL);
    for (uint32_t *tag = first; (*tag & END_OF_CHAIN) != END_OF_CHAIN; tag += 1 + (*tag >> 24)) {
        *tag += (uintptr_t)first & END_OF_CHAIN;
    }
    ps1_gpu_reset();
    ps1_gpu_send_chain(first);
    guest_finish(NULL, 0);
}
