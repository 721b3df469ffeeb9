// stb gives colours and never indices. So it is handed a copy of an indexed BMP or TGA whose
// palette is a ramp of greys, and each pixel's grey is its index.
#include "image/indexed.h"

#include <string.h>
#include <sys/param.h>

#include "base/memory.h"

enum { PALETTE_ENTRIES = 256 };

// Where a file keeps its palette. `count` is 0 if it has none, or if its header makes no sense.
typedef struct stored_palette {
    size_t start, end; // the pixels follow
    size_t entry_bytes, count;
    size_t first_index;
    bool has_alpha;
} stored_palette;

static size_t read_number(const uint8_t *data, int byte_count) {
    size_t number = 0;
    for (int i = 0; i < byte_count; i++) {
        number |= (size_t)data[i] << 8 * i;
    }
    return number;
}

enum { BMP_PIXELS_AT = 10, BMP_INFO_AT = 14, BMP_OS2_INFO_SIZE = 12 };

static stored_palette find_bmp_palette(const uint8_t *data, size_t size) {
    size_t info_size = size >= BMP_INFO_AT + 4 ? read_number(data + BMP_INFO_AT, 4) : 0;
    bool os2 = info_size == BMP_OS2_INFO_SIZE;
    if ((!os2 && info_size < 40) || info_size > size - BMP_INFO_AT) {
        return (stored_palette){0};
    }
    size_t bits = read_number(data + (os2 ? 24 : 28), 2);
    stored_palette palette = {.start = BMP_INFO_AT + info_size,
                              .end = read_number(data + BMP_PIXELS_AT, 4),
                              .entry_bytes = os2 ? 3 : 4};
    if (bits <= 8 && palette.end > palette.start) {
        palette.count = MIN((palette.end - palette.start) / palette.entry_bytes, 1u << bits);
    }
    return palette;
}

enum { TGA_PALETTE_AT = 3, TGA_INDEX_BITS_AT = 16, TGA_HEADER_SIZE = 18 };

static stored_palette find_tga_palette(const uint8_t *data, size_t size) {
    if (size < TGA_HEADER_SIZE || data[1] != 1 || data[TGA_INDEX_BITS_AT] != 8) {
        return (stored_palette){0};
    }
    const uint8_t *fields = data + TGA_PALETTE_AT;
    stored_palette palette = {.start = TGA_HEADER_SIZE + (size_t)data[0],
                              .first_index = read_number(fields, 2),
                              .count = read_number(fields + 2, 2),
                              .entry_bytes = howmany(fields[4], 8u),
                              .has_alpha = fields[4] == 32};
    palette.end = palette.start + palette.count * palette.entry_bytes;
    return palette;
}

static uint8_t from_5_bits(size_t bits) {
    return (uint8_t)((bits & 31) * UINT8_MAX / 31);
}

static rgba read_entry(const uint8_t *data, stored_palette palette, size_t index) {
    const uint8_t *entry = data + palette.start + index * palette.entry_bytes;
    if (palette.entry_bytes == 1) {
        return (rgba){entry[0], entry[0], entry[0], UINT8_MAX};
    }
    if (palette.entry_bytes == 2) {
        size_t bits = read_number(entry, 2);
        return (rgba){from_5_bits(bits >> 10), from_5_bits(bits >> 5), from_5_bits(bits),
                      UINT8_MAX};
    }
    return (rgba){entry[2], entry[1], entry[0], palette.has_alpha ? entry[3] : UINT8_MAX};
}

static bytes with_grey_ramp(const uint8_t *data, size_t size, stored_palette palette, bool bmp) {
    // stb takes an OS/2 BMP's palette to be four entries shorter than it is.
    size_t entry_bytes = bmp ? palette.entry_bytes : 3;
    size_t ramp_bytes = entry_bytes * (PALETTE_ENTRIES + (bmp && entry_bytes == 3 ? 4u : 0));
    size_t pixels_at = palette.start + ramp_bytes;
    bytes copy = {.size = pixels_at + size - palette.end};
    copy.data = ALLOCATE(uint8_t, copy.size);
    memcpy(copy.data, data, palette.start);
    for (size_t i = 0; i < ramp_bytes; i++) {
        copy.data[palette.start + i] = (uint8_t)(i / entry_bytes);
    }
    memcpy(copy.data + pixels_at, data + palette.end, size - palette.end);
    if (bmp) {
        memcpy(copy.data + BMP_PIXELS_AT, &(uint32_t){(uint32_t)pixels_at}, sizeof(uint32_t));
    } else {
        const uint8_t from_0_256_entries_of_24_bits[] = {0, 0, 0, 1, 24};
        memcpy(copy.data + TGA_PALETTE_AT, from_0_256_entries_of_24_bits, 5);
    }
    return copy;
}

bool indexed_file_open(const uint8_t *data, size_t size, indexed_file *out) {
    bool bmp = data[0] == 'B' && data[1] == 'M';
    stored_palette palette = bmp ? find_bmp_palette(data, size) : find_tga_palette(data, size);
    if (!palette.count || palette.end > size || palette.first_index >= PALETTE_ENTRIES) {
        return false;
    }
    *out = (indexed_file){
        .as_greys = with_grey_ramp(data, size, palette, bmp),
        .palette = ALLOCATE(rgba, PALETTE_ENTRIES),
        .palette_size = (int)MIN(palette.first_index + palette.count, PALETTE_ENTRIES),
    };
    for (size_t i = palette.first_index; i < (size_t)out->palette_size; i++) {
        out->palette[i] = read_entry(data, palette, i - palette.first_index);
    }
    return true;
}
