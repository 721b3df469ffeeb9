#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"

static bool checked_size(const char *path, size_t size_limit, size_t *size, report *log) {
    file_facts facts = system_file_facts(path);
    if (facts.kind == FILE_ABSENT || !system_may_read(path)) {
        return report_error(log, "%s: %s", path, strerror(errno));
    }
    if (facts.kind != FILE_PLAIN) {
        return report_error(log, "%s: this is %s, not a file", path,
                            facts.kind == FILE_FOLDER ? "a folder" : "a device or a pipe");
    }
    *size = (size_t)facts.size;
    if (*size == 0) {
        return report_error(log, "%s: the file is empty", path);
    }
    if (*size > size_limit) {
        return report_error(log, "%s: the file has %zu bytes, over the limit of %zu MiB", path,
                            *size, size_limit >> 20);
    }
    return true;
}

bool file_check(const char *path, size_t size_limit, report *log) {
    size_t size;
    return checked_size(path, size_limit, &size, log);
}

bool file_read(const char *path, size_t size_limit, bytes *out, report *log) {
    size_t size;
    if (!checked_size(path, size_limit, &size, log)) {
        return false;
    }
    FILE *file = system_open(path, "rb");
    if (!file) {
        return report_error(log, "%s: %s", path, strerror(errno));
    }
    uint8_t *data = ALLOCATE(uint8_t, size + 1);
    bool whole = fread(data, 1, size, file) == size;
    fclose(file);
    if (!whole) {
        free(data);
        return report_error(log, "%s: the file could not be read to its end", path);
    }
    *out = (bytes){data, size};
    return true;
}

bytes without_byte_order_mark(bytes text) {
    size_t skipped = text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return (bytes){text.data + skipped, text.size - skipped};
}
