#include "pack/whole_blocks.h"

#include <string.h>

enum { BLOCK_WORDS = 16, BLOCK_PIXELS = 2 * BLOCK_WORDS };

typedef struct span {
    int start, length;
} span;

// As many whole steps as fit, then one that ends flush if any length is left. Returns how many.
static int cover(int length, int step, span spans[2]) {
    spans[0] = (span){0, length - length % step};
    spans[1] = (span){length - step, step};
    return length % step ? 2 : 1;
}

static void add_part(pack_builder *pack, gtl_upload whole, span columns, span rows) {
    gtl_rect rect = {(int16_t)(whole.rect.x + columns.start), (int16_t)(whole.rect.y + rows.start),
                     (uint16_t)columns.length, (uint16_t)rows.length};
    arrput(pack->textures, ((gtl_pack_texture){rect, (uint32_t)arrlen(pack->texels)}));
    size_t blocks = ((size_t)rect.width * rect.height + BLOCK_PIXELS - 1) / BLOCK_PIXELS;
    size_t words = blocks * BLOCK_WORDS, row_bytes = rect.width * sizeof(uint16_t);
    uint8_t *to = memset(arraddnptr(pack->texels, words), 0, words * sizeof(uint32_t));
    for (int row = rows.start; row < rows.start + rows.length; row++, to += row_bytes) {
        size_t first = (size_t)row * whole.rect.width + (size_t)columns.start;
        memcpy(to, (const uint8_t *)whole.pixels + first * sizeof(uint16_t), row_bytes);
    }
}

// The width of the block that covers the rectangle in the fewest parts, or 0 if none fits in it.
static int best_block_width(gtl_rect rect) {
    int best = 0, fewest = 5;
    for (int width = BLOCK_PIXELS; width; width /= 2) {
        int height = BLOCK_PIXELS / width;
        span unused[2];
        int parts = cover(rect.width, width, unused) * cover(rect.height, height, unused);
        if (width <= rect.width && height <= rect.height && parts < fewest) {
            best = width;
            fewest = parts;
        }
    }
    return best;
}

void pack_add_in_whole_blocks(pack_builder *pack, gtl_upload upload) {
    int width = best_block_width(upload.rect);
    span columns[2], rows[2];
    int column_count = cover(upload.rect.width, width ? width : 1, columns);
    int row_count = cover(upload.rect.height, width ? BLOCK_PIXELS / width : 1, rows);
    for (int row = 0; row < row_count; row++) {
        for (int column = 0; column < column_count; column++) {
            add_part(pack, upload, columns[column], rows[row]);
        }
    }
}
