// Reads a Mednafen save state: a gzip file of fields, each a length byte, a name, a 32-bit size
// and the bytes.
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "emulator/mednafen.h"

enum { STATE_LIMIT = 8 << 20, VRAM_BYTES = 1 << 20 };

// Searches from the front of `rest`, and moves that past the field. Asked for in the file's order,
// no field can be mistaken for bytes in RAM or VRAM.
static bool take_field(bytes *rest, const char *name, void *value, uint32_t size) {
    uint8_t head[64] = {(uint8_t)strlen(name)};
    memcpy(head + 1, name, head[0]);
    memcpy(head + 1 + head[0], &size, sizeof size);
    size_t head_size = 1 + head[0] + sizeof size;
    const uint8_t *found = memmem(rest->data, rest->size, head, head_size);
    if (!found) {
        return false;
    }
    size_t end = (size_t)(found - rest->data) + head_size + size;
    if (end > rest->size) {
        return false;
    }
    memcpy(value, found + head_size, size);
    *rest = (bytes){rest->data + end, rest->size - end};
    return true;
}

bool mednafen_read_state(const char *path, emulator_result *out, uint32_t *pc) {
    gzFile file = gzopen(path, "rbe");
    if (!file) {
        return false;
    }
    uint8_t *state = ALLOCATE(uint8_t, STATE_LIMIT);
    bytes rest = {state, gzfread(state, 1, STATE_LIMIT, file)};
    gzclose(file);
    out->ram = ALLOCATE(uint8_t, EMULATOR_RAM_BYTES);
    out->vram = ALLOCATE(uint16_t, VRAM_BYTES / sizeof(uint16_t));
    bool whole = take_field(&rest, "MainRAM.data8", out->ram, EMULATOR_RAM_BYTES) &&
                 take_field(&rest, "BACKED_PC", pc, sizeof *pc) &&
                 take_field(&rest, "&GPURAM[0][0]", out->vram, VRAM_BYTES) &&
                 take_field(&rest, "DisplayMode", &out->display_mode, sizeof out->display_mode) &&
                 take_field(&rest, "DisplayOff", &out->display_off, sizeof out->display_off) &&
                 take_field(&rest, "DisplayFB_XStart", &out->display_x, sizeof out->display_x) &&
                 take_field(&rest, "DisplayFB_YStart", &out->display_y, sizeof out->display_y);
    free(state);
    return whole;
}
