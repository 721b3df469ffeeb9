// Any words into the rasteriser: at once, one by one, and as the memory of a DMA chain.
#include <string.h>

#include "base/memory.h"
#include "fuzz/target.h"
#include "raster/raster.h"

// After a reset the drawing area is one pixel.
static raster_gpu *gpu_with_an_area(void) {
    raster_gpu *gpu = raster_create();
    raster_write(gpu, &(uint32_t){0xE4000000 | 127 << 10 | 191}, 1);
    return gpu;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t count = size / sizeof(uint32_t);
    uint32_t *words = memcpy(ALLOCATE(uint32_t, count), data, count * sizeof *words);

    raster_gpu *at_once = gpu_with_an_area(), *singly = gpu_with_an_area();
    raster_write(at_once, words, count);
    for (size_t i = 0; i < count; i++) {
        raster_write(singly, &words[i], 1);
    }
    REQUIRE(memcmp(raster_vram(at_once), raster_vram(singly),
                   sizeof(uint16_t[RASTER_HEIGHT][RASTER_WIDTH])) == 0);

    raster_write_chain(singly, words, count * sizeof *words, 0);
    raster_destroy(at_once);
    raster_destroy(singly);
    free(words);
    return 0;
}
