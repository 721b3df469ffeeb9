// Whole files in and out.
#ifndef TOOLS_BASE_FILE_H
#define TOOLS_BASE_FILE_H

#include "base/memory.h"
#include "base/path.h"
#include "base/report.h"

// Refuses a missing or empty file, a folder, and a file above `size_limit` bytes.
bool file_check(const char *path, size_t size_limit, report *log);

// As file_check, then reads it. A zero byte follows the data.
bool file_read(const char *path, size_t size_limit, bytes *out, report *log);

// Past UTF-8's, if it starts with one.
bytes without_byte_order_mark(bytes text);

// Writes all of it or nothing: on failure or interruption, an earlier file stays whole.
bool file_write(const char *path, const void *data, size_t size, report *log);

typedef struct output_file {
    const char *path;
    bytes contents;
} output_file;

// As file_write, but none takes its place until all are on the disk.
bool file_write_together(const output_file *files, size_t count, report *log);

// As file_write, but it refuses a path that exists, even one that appears meanwhile.
bool file_create(const char *path, const void *data, size_t size, report *log);

// Refuses at once what file_write surely would after long work: a missing or read-only folder.
bool file_check_writable(const char *path, report *log);

#endif
