#include "export/executable.h"

#include <string.h>
#include <sys/param.h>

#include "base/memory.h"

static const ps1_executable_header *header_of(bytes program) {
    return (const ps1_executable_header *)program.data;
}

static size_t payload_address(bytes program) {
    return (size_t)header_of(program)->bss_address + header_of(program)->bss_size;
}

bool executable_check(bytes program, report *log) {
    if (program.size <= PS1_SECTOR_BYTES || memcmp(program.data, "PS-X EXE", 8) != 0) {
        return report_error(log, "this is not a PS-EXE");
    }
    if (program.size % PS1_SECTOR_BYTES != 0 ||
        header_of(program)->load_size != program.size - PS1_SECTOR_BYTES) {
        return report_error(log, "its length is not the whole sectors that its header gives");
    }
    return true;
}

size_t executable_room(bytes program) {
    return PS1_STACK_LIMIT - MIN(payload_address(program) + sizeof(ps1_payload), PS1_STACK_LIMIT);
}

bool executable_with_payload(bytes program, const void *payload, size_t size, bytes *out,
                             report *log) {
    size_t load_address = header_of(program)->load_address;
    if (payload_address(program) < load_address + header_of(program)->load_size ||
        payload_address(program) % 4 || load_address < PS1_LOAD_ADDRESS) {
        return report_error(log, "its header gives no BSS for the input to follow");
    }
    if (size > executable_room(program)) {
        return report_error(log, "the input has %zu bytes, and RAM has room for %zu", size,
                            executable_room(program));
    }
    size_t offset = PS1_SECTOR_BYTES + payload_address(program) - load_address;
    out->size = roundup(offset + sizeof(ps1_payload) + size, (size_t)PS1_SECTOR_BYTES);
    out->data = ALLOCATE(uint8_t, out->size);
    memcpy(out->data, program.data, program.size);
    ((ps1_executable_header *)out->data)->load_size = (uint32_t)(out->size - PS1_SECTOR_BYTES);
    ps1_payload *appended = (ps1_payload *)(out->data + offset);
    appended->size = (uint32_t)size;
    memcpy(appended->words, payload, size);
    return true;
}
