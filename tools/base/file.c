#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

static bool checked_size(const char *path, size_t size_limit, size_t *size, report *log) {
    struct stat info;
    if (stat(path, &info) != 0 || access(path, R_OK) != 0) {
        return report_error(log, "%s: %s", path, strerror(errno));
    }
    if (!S_ISREG(info.st_mode)) {
        return report_error(log, "%s: this is %s, not a file", path,
                            S_ISDIR(info.st_mode) ? "a folder" : "a device or a pipe");
    }
    *size = (size_t)info.st_size;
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
    FILE *file = fopen(path, "rb");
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

static bool write_and_close(FILE *file, const void *data, size_t size) {
    if (!file) {
        return false;
    }
    bool written = fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

// Signals wait until the temporary file is renamed or removed, so Ctrl-C leaves nothing behind.
static bool replace_file(const char *path, const struct stat *earlier, unsigned rename_flags,
                         const void *data, size_t size) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    char *name = format_text(".gtelight-%d.part", getpid());
    char *temporary = path_beside(path, name);
    bool done = write_and_close(fopen(temporary, "wbx"), data, size) &&
                (!earlier || chmod(temporary, earlier->st_mode & ACCESSPERMS) == 0) &&
                renameat2(AT_FDCWD, temporary, AT_FDCWD, path, rename_flags) == 0;
    int cause = errno;
    if (!done) {
        unlink(temporary);
    }
    free(temporary);
    free(name);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return done;
}

bool file_write(const char *path, const void *data, size_t size, report *log) {
    struct stat earlier;
    bool done;
    if (stat(path, &earlier) != 0) {
        done = replace_file(path, NULL, 0, data, size);
    } else if (S_ISREG(earlier.st_mode)) {
        char *target = realpath(path, NULL); // a symbolic link stays one
        done = target && access(target, W_OK) == 0 && replace_file(target, &earlier, 0, data, size);
        free(target);
    } else {
        done = write_and_close(fopen(path, "wb"), data, size); // a rename would replace a device
    }
    return done || report_error(log, "%s: cannot write: %s", path, strerror(errno));
}

bool file_create(const char *path, const void *data, size_t size, report *log) {
    return replace_file(path, NULL, RENAME_NOREPLACE, data, size) ||
           report_error(log, "%s: cannot write: %s", path, strerror(errno));
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

char *path_beside(const char *file, const char *relative) {
    const char *slash = strrchr(file, '/');
    int folder_length = slash && relative[0] != '/' ? (int)(slash - file) + 1 : 0;
    return format_text("%.*s%s", folder_length, file, relative);
}
