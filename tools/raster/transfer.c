// Fills, uploads and copies. They ignore the drawing area and wrap at the edges of VRAM.
#include "raster/transfer.h"

// The GPU copies a row in pieces of this many pixels, which shows where the rectangles overlap.
enum { COPY_PIECE = 128, FILL_STEP = 16 };

static uint16_t *pixel_at(raster_gpu *gpu, uint32_t x, uint32_t y) {
    return &gpu->vram[y % RASTER_HEIGHT * RASTER_WIDTH + x % RASTER_WIDTH];
}

static void put_masked(raster_gpu *gpu, uint32_t x, uint32_t y, uint16_t value) {
    uint16_t *pixel = pixel_at(gpu, x, y);
    if (!(*pixel & gpu->check_mask)) {
        *pixel = value | gpu->set_mask;
    }
}

static uint32_t transfer_width(uint32_t size) {
    return (size - 1) % RASTER_WIDTH + 1;
}

static uint32_t transfer_height(uint32_t size) {
    return ((size >> 16) - 1) % RASTER_HEIGHT + 1;
}

void raster_fill(raster_gpu *gpu, const uint32_t *words) {
    uint32_t rgb = words[0];
    uint16_t color = (uint16_t)((rgb >> 3 & 0x1F) | (rgb >> 6 & 0x3E0) | (rgb >> 9 & 0x7C00));
    uint32_t left = words[1] & 0x3F0, top = words[1] >> 16;
    uint32_t width = words[2] % RASTER_WIDTH, height = (words[2] >> 16) % RASTER_HEIGHT;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x += FILL_STEP) {
            uint16_t *pixels = pixel_at(gpu, left + x, top + y);
            for (int i = 0; i < FILL_STEP; i++) {
                pixels[i] = color;
            }
        }
    }
}

void raster_copy(raster_gpu *gpu, const uint32_t *words) {
    uint32_t from = words[1], to = words[2];
    uint32_t width = transfer_width(words[3]), height = transfer_height(words[3]);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x += COPY_PIECE) {
            uint16_t piece[COPY_PIECE];
            uint32_t count = width - x < COPY_PIECE ? width - x : COPY_PIECE;
            for (uint32_t i = 0; i < count; i++) {
                piece[i] = *pixel_at(gpu, from + x + i, (from >> 16) + y);
            }
            for (uint32_t i = 0; i < count; i++) {
                put_masked(gpu, to + x + i, (to >> 16) + y, piece[i]);
            }
        }
    }
}

void raster_begin_upload(raster_gpu *gpu, const uint32_t *words) {
    gpu->upload = (raster_upload){.x = words[1] & 0xFFFF,
                                  .y = words[1] >> 16,
                                  .width = transfer_width(words[2]),
                                  .total = transfer_width(words[2]) * transfer_height(words[2])};
}

size_t raster_continue_upload(raster_gpu *gpu, const uint32_t *words, size_t count) {
    raster_upload *upload = &gpu->upload;
    uint32_t x = upload->done % upload->width, y = upload->done / upload->width;
    size_t half = 0;
    for (; half / 2 < count && upload->done < upload->total; half++, upload->done++) {
        put_masked(gpu, upload->x + x, upload->y + y, (uint16_t)(words[half / 2] >> half % 2 * 16));
        if (++x == upload->width) {
            x = 0;
            y++;
        }
    }
    return (half + 1) / 2;
}
