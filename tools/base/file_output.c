// Each file is written under a temporary name beside its place, and then renamed.
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

// These wait while a temporary file exists. Blocking them would not do, since the threads of Mesa,
// Embree and SDL would still take them.
static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
static struct sigaction usual_actions[COUNT_OF(ending_signals)];
static pthread_mutex_t signals_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_int held_signal;

static void hold_signal(int number) {
    held_signal = number;
}

static void hold_signals(void) {
    pthread_mutex_lock(&signals_lock);
    const struct sigaction holding = {.sa_handler = hold_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        sigaction(ending_signals[i], &holding, &usual_actions[i]);
    }
}

static void release_signals(void) {
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        sigaction(ending_signals[i], &usual_actions[i], NULL);
    }
    int number = atomic_exchange(&held_signal, 0);
    pthread_mutex_unlock(&signals_lock);
    if (number) {
        raise(number);
    }
}

static bool refuse_write(const char *path, report *log) {
    return report_error(log, "%s: cannot write: %s", path, strerror(errno));
}

// Some file systems tell of a full disk only when asked to sync. A device or a pipe cannot sync.
static bool write_and_close(FILE *file, bytes contents) {
    if (!file) {
        return false;
    }
    bool written = fwrite(contents.data, 1, contents.size, file) == contents.size &&
                   fflush(file) == 0 && (fdatasync(fileno(file)) == 0 || errno == EINVAL);
    return fclose(file) == 0 && written;
}

static bool is_replaceable(const char *path) {
    struct stat info;
    return stat(path, &info) != 0 || S_ISREG(info.st_mode);
}

typedef struct staged_file {
    char *temporary, *place; // null until it is staged
} staged_file;

static bool stage(output_file file, staged_file *out) {
    struct stat earlier;
    bool exists = stat(file.path, &earlier) == 0;
    uint64_t chance;
    if ((exists ? access(file.path, W_OK) != 0 : errno != ENOENT) ||
        getrandom(&chance, sizeof chance, 0) < 0) {
        return false;
    }
    out->place = path_followed(file.path); // a symbolic link stays one
    char *name = format_text(".gtelight-%016" PRIx64 ".part", chance);
    out->temporary = path_beside(out->place, name);
    free(name);
    return write_and_close(fopen(out->temporary, "wbx"), file.contents) &&
           (!exists || chmod(out->temporary, earlier.st_mode & ACCESSPERMS) == 0);
}

static bool put_in_place(const staged_file *staged) {
    return !staged->temporary || rename(staged->temporary, staged->place) == 0;
}

static void discard(staged_file *staged) {
    if (staged->temporary) {
        unlink(staged->temporary);
    }
    free(staged->temporary);
    free(staged->place);
}

bool file_check_writable(const char *path, report *log) {
    char *place = path_followed(path), *folder = path_beside(place, ".");
    bool writable = !is_replaceable(path) || access(folder, W_OK) == 0 || refuse_write(path, log);
    free(folder);
    free(place);
    return writable;
}

bool file_write_together(const output_file *files, size_t count, report *log) {
    // A rename would replace a device. A pipe may wait for ever, so Ctrl-C must work meanwhile.
    for (const output_file *file = files; file < files + count; file++) {
        if (!is_replaceable(file->path) &&
            !write_and_close(fopen(file->path, "wb"), file->contents)) {
            return refuse_write(file->path, log);
        }
    }
    staged_file *staged = ALLOCATE(staged_file, count);
    bool done = true;
    hold_signals();
    for (size_t i = 0; done && i < count; i++) {
        done = !is_replaceable(files[i].path) || stage(files[i], &staged[i]) ||
               refuse_write(files[i].path, log);
    }
    for (size_t i = 0; i < count; i++) {
        done = done && (put_in_place(&staged[i]) || refuse_write(files[i].path, log));
        discard(&staged[i]);
    }
    release_signals();
    free(staged);
    return done;
}

bool file_write(const char *path, const void *data, size_t size, report *log) {
    return file_write_together(&(output_file){path, {(uint8_t *)data, size}}, 1, log);
}

// An empty file claims the name, since NFS and others cannot rename on condition that it is free.
bool file_create(const char *path, const void *data, size_t size, report *log) {
    staged_file staged = {0};
    hold_signals();
    int claim = open(path, O_WRONLY | O_CREAT | O_EXCL, DEFFILEMODE);
    bool done =
        (claim >= 0 && close(claim) == 0 &&
         stage((output_file){path, {(uint8_t *)data, size}}, &staged) && put_in_place(&staged)) ||
        refuse_write(path, log);
    if (!done && claim >= 0) {
        unlink(path);
    }
    discard(&staged);
    release_signals();
    return done;
}
