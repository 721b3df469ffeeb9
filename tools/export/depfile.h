// The files that an output was made from, as a rule that Make, Ninja and CMake read.
#ifndef TOOLS_EXPORT_DEPFILE_H
#define TOOLS_EXPORT_DEPFILE_H

#include "base/file.h"

typedef struct source_list {
    char *const *paths;
    size_t count;
    bool incomplete; // a file was missing, and may turn up in any of several places
} source_list;

// A missing source, or one whose name a rule cannot hold, leaves `target` always out of date. The
// name gets a warning.
bytes depfile_of(const char *target, source_list sources, report *log);

#endif
