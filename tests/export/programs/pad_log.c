// Prints each new state of the pad: whether it is present, what is held, the sticks plus 4096, and
// what is newly pressed.
#include "emulator/guest/guest.h"
#include "ps1/gpu.h"
#include "ps1/memory.h"
#include "ps1/pad.h"

int main(void) {
    ps1_gpu_reset();
    ps1_pad pad = {0};
    for (int before[6] = {-1};;) {
        ps1_gpu_wait_vblank();
        ps1_pad_read(&pad);
        const int now[6] = {pad.present,           pad.held,
                            pad.left.x + GTL_ONE,  pad.left.y + GTL_ONE,
                            pad.right.x + GTL_ONE, pad.right.y + GTL_ONE};
        if (memcmp(now, before, sizeof now) != 0) {
            for (int i = 0; i < 6; i++) {
                guest_print_number((uint32_t)now[i]);
                guest_print(" ");
            }
            guest_print_number(pad.pressed);
            guest_print("\n");
            memcpy(before, now, sizeof now);
        }
    }
}
