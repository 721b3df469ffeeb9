// PS-EXE files that were linked by ps1/executable.ld.
#ifndef TOOLS_EXPORT_EXECUTABLE_H
#define TOOLS_EXPORT_EXECUTABLE_H

#include "base/file.h"
#include "ps1/executable.h"

// The other calls take only a program that has passed.
bool executable_check(bytes program, report *log);

// The bytes between a payload's start and the stack.
size_t executable_room(bytes program);

// A longer copy, with which the loader brings in a ps1_payload.
bool executable_with_payload(bytes program, const void *payload, size_t size, bytes *out,
                             report *log);

#endif
