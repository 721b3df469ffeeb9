// The files that an output was made from, as a rule that Make, Ninja and CMake read.
#ifndef TOOLS_EXPORT_DEPFILE_H
#define TOOLS_EXPORT_DEPFILE_H

#include "base/file.h"

// A source whose name a rule cannot hold gets a warning, and leaves `target` always out of date.
bytes depfile_of(const char *target, char *const *sources, size_t count, report *log);

#endif
