// A PS-EXE as executable.ld lays it out, and the payload that a PC may append to one.
#ifndef PS1_EXECUTABLE_H
#define PS1_EXECUTABLE_H

#include <stdint.h>

#define PS1_LOAD_ADDRESS 0x80010000u // the BIOS owns the RAM below
#define PS1_STACK_LIMIT 0x801F0000u  // and the stack the RAM above

enum { PS1_SECTOR_BYTES = 0x800 };

// The start of the file's first sector. The other sectors are loaded.
typedef struct ps1_executable_header {
    char magic[16];
    uint32_t entry, global_pointer;
    uint32_t load_address, load_size;
    uint32_t data_address, data_size;
    uint32_t bss_address, bss_size;
} ps1_executable_header;

typedef struct ps1_payload {
    uint32_t size; // in bytes
    uint32_t words[];
} ps1_payload;

// On the console: a payload follows the BSS.
extern ps1_payload ps1_bss_end;

#endif
