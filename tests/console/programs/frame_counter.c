// Like a shipped program, it never speaks to the PC. It keeps the number of frames so far, and
// whether the console started in PAL, in VRAM's first two pixels.
#include "ps1/gpu.h"
#include "ps1/registers.h"

int main(void) {
    uint32_t pal = (PS1_GPU_STATUS & PS1_GPU_PAL) != 0;
    ps1_gpu_reset();
    for (uint32_t pixels = pal << 16;; pixels++) {
        ps1_gpu_upload(0, 0, 2, 1, &pixels);
        ps1_gpu_wait_vblank();
    }
}
