#include "console/packets.h"

#include "base/memory.h"

enum { GOURAUD = 1 << 28, QUAD = 1 << 27, TEXTURED = 1 << 26, COLOR_BITS = 0xFFFFFF };
enum { LOWER_PAGE = 0x10, LOWER_PALETTE = 0x4000, TEXTURE_DISABLE = 0x800 };

typedef struct point {
    int x, y;
} point;

static uint32_t any(packet_chain *chain) {
    return random_word(&chain->random);
}

static int between(packet_chain *chain, int low, int high) {
    return random_between(&chain->random, low, high);
}

static bool one_in(packet_chain *chain, int count) {
    return between(chain, 1, count) == 1;
}

static uint32_t pair(int x, int y) {
    return (uint32_t)y << 16 | (x & 0xFFFF);
}

static uint32_t pair_below(packet_chain *chain, int x_limit, int y_limit) {
    int x = between(chain, 0, x_limit - 1);
    return pair(x, between(chain, 0, y_limit - 1));
}

static void add(packet_chain *chain, const uint32_t *words, size_t count) {
    uint32_t next = (arrlen(chain->words) + 1 + count) * sizeof *words;
    arrput(chain->words, count << 24 | next);
    for (size_t i = 0; i < count; i++) {
        arrput(chain->words, words[i]);
    }
}

static void add_word(packet_chain *chain, uint32_t word) {
    add(chain, &word, 1);
}

static void add_upload(packet_chain *chain, uint32_t position, int width, int height) {
    add(chain, (uint32_t[]){0xA0000000, position, pair(width, height)}, 3);
    for (int left = (width * height + 1) / 2; left > 0; left -= 8) {
        uint32_t words[8];
        for (int i = 0; i < 8; i++) {
            words[i] = any(chain);
            words[i] &= one_in(chain, 8) ? 0x8000FFFF : UINT32_MAX;
        }
        add(chain, words, left < 8 ? left : 8);
    }
}

// The tile's odd size keeps pages and palettes from being alike.
void packets_noise(packet_chain *chain) {
    enum { WIDTH = 211, HEIGHT = 103 };
    add_upload(chain, 0, WIDTH, HEIGHT);
    for (int y = 0; y < 512; y += HEIGHT) {
        for (int x = y ? 0 : WIDTH; x < 1024; x += WIDTH) {
            add(chain, (uint32_t[]){0x80000000, 0, pair(x, y), pair(WIDTH, HEIGHT)}, 4);
        }
    }
}

static void add_mask_setting(packet_chain *chain) {
    add_word(chain, 0xE6000000 | (one_in(chain, 4) ? any(chain) & 3 : 0));
}

// Returns a vertex that lands in or near the drawing area. Large shapes get a small area, so that
// they do not paint each other out.
static point add_settings(packet_chain *chain, packet_spread spread, bool textured) {
    int reach = spread == SPREAD_THIN ? 250 : 48, rows = textured ? 256 : 512;
    int left = between(chain, 0, 1023 - reach), top = between(chain, 0, rows - 1 - reach);
    left = one_in(chain, 16) ? (left & 1) * (1023 - reach) : left;
    top = one_in(chain, 16) ? (top & 1) * (rows - 1 - reach) : top;
    int wrapped_rows = spread == SPREAD_WILD && !textured && one_in(chain, 8) ? 512 : 0;
    uint32_t corner = (top + wrapped_rows) << 10 | left;
    point offset = {left, top};
    offset.x += between(chain, -300, 0);
    offset.y += between(chain, -300, 300);
    uint32_t offset_bits = (offset.y & 0x7FF) << 11 | (offset.x & 0x7FF);

    add_word(chain, 0xE1000000 | (any(chain) & 0x3FFF & ~TEXTURE_DISABLE) | LOWER_PAGE);
    add_word(chain, 0xE2000000 | (one_in(chain, 3) ? any(chain) & COLOR_BITS : 0));
    add_word(chain, 0xE3000000 | corner);
    add_word(chain, 0xE4000000 | (corner + (reach << 10) + reach));
    add_word(chain, 0xE5000000 | (spread == SPREAD_WILD ? any(chain) & COLOR_BITS : offset_bits));
    add_mask_setting(chain);
    int x = between(chain, 0, reach);
    return (point){left - offset.x + x, top - offset.y + between(chain, 0, reach)};
}

static void place_vertices(packet_chain *chain, packet_spread spread, point centre,
                           uint32_t vertices[4]) {
    static const int JITTER[] = {
        [SPREAD_SMALL] = 20, [SPREAD_TIES] = 1, [SPREAD_THIN] = 2, [SPREAD_LIMIT] = 1};
    point along = {0, 0};
    along.x = between(chain, -200, 200);
    along.y = between(chain, -120, 120);
    int step = between(chain, 1, 23);
    for (int i = 0; i < 4; i++) {
        if (spread == SPREAD_WILD) {
            vertices[i] = any(chain);
            if (i > 0 && !one_in(chain, 16)) {
                vertices[i] = vertices[0] + pair_below(chain, 1024, 512);
            }
            continue;
        }
        int x = between(chain, -JITTER[spread], JITTER[spread]);
        int y = between(chain, -JITTER[spread], JITTER[spread]);
        if (spread == SPREAD_TIES) {
            x *= step, y *= 24 - step;
        } else if (spread == SPREAD_THIN) {
            int place = between(chain, -1, 1);
            x += along.x * place, y += along.y * place;
        } else if (spread == SPREAD_LIMIT) {
            x += along.x + (i & 1 ? 511 : -511), y += along.y + (i & 2 ? 255 : -256);
        }
        vertices[i] = pair(centre.x + x, centre.y + y);
    }
}

void packets_polygon(packet_chain *chain, packet_spread spread, bool textured) {
    uint32_t vertices[4], words[12];
    place_vertices(chain, spread, add_settings(chain, spread, textured), vertices);
    uint32_t command = 0x20000000 | (any(chain) >> 3 & ~TEXTURED) | (textured ? TEXTURED : 0);
    const uint32_t uv_bits[] = {LOWER_PALETTE << 16, LOWER_PAGE << 16, 0, 0};
    size_t count = 0;
    for (int i = 0; i < (command & QUAD ? 4 : 3); i++) {
        if (i == 0 || command & GOURAUD) {
            words[count++] = i ? any(chain) : command;
        }
        words[count++] = vertices[i];
        if (textured) {
            words[count++] = any(chain) | uv_bits[i];
        }
    }
    add(chain, words, count);
}

void packets_rectangle(packet_chain *chain, packet_spread spread, bool textured) {
    point corner = add_settings(chain, spread, textured);
    uint32_t words[4] = {0x60000000 | (any(chain) >> 3 & ~TEXTURED) | (textured ? TEXTURED : 0),
                         spread == SPREAD_WILD ? any(chain) : pair(corner.x - 8, corner.y - 8)};
    size_t count = 2;
    if (spread == SPREAD_WILD) {
        words[0] &= ~(GOURAUD | QUAD);
    }
    if (textured) {
        words[count++] = any(chain) | LOWER_PALETTE << 16;
    }
    if (!(words[0] & (GOURAUD | QUAD))) {
        words[count++] = spread == SPREAD_WILD ? any(chain) : pair_below(chain, 40, 40);
    }
    add(chain, words, count);
}

void packets_transfer(packet_chain *chain) {
    add_mask_setting(chain);
    uint32_t from = any(chain), size = pair_below(chain, 300, 8);
    uint32_t ignored_bits = any(chain) & 0xFE00FC00;
    if (one_in(chain, 3)) {
        add(chain, (uint32_t[]){0x02000000 | any(chain) >> 8, from, size | ignored_bits}, 3);
    } else if (one_in(chain, 2)) {
        int width = between(chain, 1, 40);
        add_upload(chain, from, width, between(chain, 1, 9));
    } else {
        uint32_t to = one_in(chain, 2) ? any(chain) : from + pair_below(chain, 9, 3) - pair(4, 1);
        uint32_t command = 0x80000000 | any(chain) >> 3;
        add(chain,
            (uint32_t[]){command, from, to, (size + pair(0, 1)) | (ignored_bits & 0xFC00FC00)}, 4);
    }
}

void packets_unseen(packet_chain *chain) {
    static const uint32_t NOTHING[] = {0x00123456, 0x01000000, 0x04000000, 0xE0000000, 0xEF000000};
    add_word(chain, NOTHING[any(chain) % COUNT_OF(NOTHING)]);
    add_word(chain, 0xE3000000 | 100);
    add_word(chain, 0xE5000000);
    uint32_t words[12] = {0x40000000 | any(chain) >> 3};
    size_t count = 1, vertices = words[0] & QUAD ? between(chain, 2, 5) : 2;
    for (size_t i = 0; i < vertices; i++) {
        if (i > 0 && words[0] & GOURAUD) {
            words[count++] = 0x02FFFFFF; // a fill, if it were taken for a command
        }
        words[count++] = pair_below(chain, 99, 99) | (words[0] & GOURAUD ? 0x50005000 : 0);
    }
    if (words[0] & QUAD) {
        words[count++] = 0x55555555;
    }
    add(chain, words, count);
}

void packets_end(packet_chain *chain) {
    arrput(chain->words, 0xFFFFFF);
}
