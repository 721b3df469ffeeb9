#include "pack/whole_blocks.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_WORDS = 16, BLOCK_PIXELS = 2 * BLOCK_WORDS };
enum { COLUMNS = 1024, ROWS = 512 }; // of VRAM

// What the uploads leave in VRAM.
typedef struct written_vram {
    uint16_t pixels[ROWS][COLUMNS];
    bool written[ROWS][COLUMNS];
} written_vram;

typedef struct span {
    int start, length;
} span;

// As many whole steps as fit, then one that ends flush if any length is left. Returns how many.
static int cover(int length, int step, span spans[2]) {
    spans[0] = (span){0, length - length % step};
    spans[1] = (span){length - step, step};
    return length % step ? 2 : 1;
}

static void add_part(pack_builder *pack, const written_vram *vram, gtl_rect whole, span columns,
                     span rows) {
    gtl_rect rect = {(int16_t)(whole.x + columns.start), (int16_t)(whole.y + rows.start),
                     (uint16_t)columns.length, (uint16_t)rows.length};
    arrput(pack->textures, ((gtl_pack_texture){rect, (uint32_t)arrlen(pack->texels)}));
    size_t blocks = ((size_t)rect.width * rect.height + BLOCK_PIXELS - 1) / BLOCK_PIXELS;
    size_t words = blocks * BLOCK_WORDS, row_bytes = rect.width * sizeof(uint16_t);
    uint8_t *to = memset(arraddnptr(pack->texels, words), 0, words * sizeof(uint32_t));
    for (int row = 0; row < rect.height; row++, to += row_bytes) {
        memcpy(to, &vram->pixels[rect.y + row][rect.x], row_bytes);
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

static bool is_written(const written_vram *vram, gtl_rect rect) {
    bool all = rect.x >= 0 && rect.x + rect.width <= COLUMNS && rect.y >= 0 &&
               rect.y + rect.height <= ROWS;
    for (int i = 0; all && i < rect.width * rect.height; i++) {
        all = vram->written[rect.y + i / rect.width][rect.x + i % rect.width];
    }
    return all;
}

// Palettes lie together, so one of half a block can usually be sent along with a neighbour.
static gtl_rect with_neighbour(gtl_rect rect, const written_vram *vram) {
    enum { HALF = BLOCK_PIXELS / 2 };
    const gtl_rect pairs[] = {
        {rect.x, rect.y, HALF, 2},
        {rect.x, (int16_t)(rect.y - 1), HALF, 2},
        {rect.x, rect.y, BLOCK_PIXELS, 1},
        {(int16_t)(rect.x - HALF), rect.y, BLOCK_PIXELS, 1},
    };
    for (size_t i = 0; rect.width == HALF && rect.height == 1 && i < COUNT_OF(pairs); i++) {
        if (is_written(vram, pairs[i])) {
            return pairs[i];
        }
    }
    return rect;
}

static void add_rect(pack_builder *pack, const written_vram *vram, gtl_rect rect) {
    int width = best_block_width(rect);
    span columns[2], rows[2];
    int column_count = cover(rect.width, width ? width : 1, columns);
    int row_count = cover(rect.height, width ? BLOCK_PIXELS / width : 1, rows);
    for (int row = 0; row < row_count; row++) {
        for (int column = 0; column < column_count; column++) {
            add_part(pack, vram, rect, columns[column], rows[row]);
        }
    }
}

void pack_add_in_whole_blocks(pack_builder *pack, const gtl_upload *uploads, size_t count) {
    written_vram *vram = ALLOCATE(written_vram, 1);
    for (size_t i = 0; i < count; i++) {
        gtl_rect rect = uploads[i].rect;
        size_t row_bytes = rect.width * sizeof(uint16_t);
        const uint8_t *from = (const uint8_t *)uploads[i].pixels;
        for (int y = rect.y; y < rect.y + rect.height; y++, from += row_bytes) {
            memcpy(&vram->pixels[y][rect.x], from, row_bytes);
            memset(&vram->written[y][rect.x], true, rect.width);
        }
    }
    for (size_t i = 0; i < count; i++) {
        add_rect(pack, vram, with_neighbour(uploads[i].rect, vram));
    }
    free(vram);
}
