// Every option, with its reader and its help. A new one is a row in option_table.c.
#ifndef TOOLS_CLI_OPTION_TABLE_H
#define TOOLS_CLI_OPTION_TABLE_H

#include "cli/options.h"

// Returns null, or what is wrong with the text.
typedef const char *option_reader(const char *text, options *out);

// Beside its commands, an option may say what kind of input it is for. One for a scene is
// refused for a pack, unless it is also OF_PACK.
enum { OF_SCENE = 0x100, OF_IMAGE = 0x200, OF_PACK = 0x400 };

typedef struct option_spec {
    const char *name;
    char letter;
    unsigned commands;
    const char *value; // its name in the help, or null for a switch
    option_reader *read;
    size_t flag; // the offset of a switch's bool
    const char *help;
} option_spec;

extern const option_spec option_specs[];
extern const size_t option_spec_count;

#endif
