// Each file is written under a temporary name beside its place, and then renamed.
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/system.h"

static bool refuse_write(const char *path, report *log) {
    return report_error(log, "%s: cannot write: %s", path, strerror(errno));
}

// Some file systems tell of a full disk only when asked to sync.
static bool write_and_close(FILE *file, bytes contents) {
    if (!file) {
        return false;
    }
    bool written =
        fwrite(contents.data, 1, contents.size, file) == contents.size && system_sync(file);
    return fclose(file) == 0 && written;
}

static bool is_replaceable(const char *path) {
    file_kind kind = system_file_facts(path).kind;
    return kind == FILE_ABSENT || kind == FILE_PLAIN;
}

typedef struct staged_file {
    char *temporary, *place; // null until it is staged
} staged_file;

static bool stage(output_file file, staged_file *out) {
    bool exists = system_file_facts(file.path).kind != FILE_ABSENT;
    uint64_t chance;
    if ((exists ? !system_may_write(file.path) : errno != ENOENT) || !system_random(&chance)) {
        return false;
    }
    out->place = path_followed(file.path); // a symbolic link stays one
    char *name = format_text(".gtelight-%016" PRIx64 ".part", chance);
    out->temporary = path_beside(out->place, name);
    free(name);
    return write_and_close(system_open(out->temporary, "wbx"), file.contents) &&
           (!exists || system_copy_permissions(file.path, out->temporary));
}

static bool put_in_place(const staged_file *staged) {
    return !staged->temporary || system_rename(staged->temporary, staged->place);
}

static void discard(staged_file *staged) {
    if (staged->temporary) {
        system_remove(staged->temporary);
    }
    free(staged->temporary);
    free(staged->place);
}

bool file_check_writable(const char *path, report *log) {
    char *place = path_followed(path), *folder = path_beside(place, ".");
    bool writable = !is_replaceable(path) || system_may_write(folder) || refuse_write(path, log);
    free(folder);
    free(place);
    return writable;
}

bool file_write_together(const output_file *files, size_t count, report *log) {
    // A rename would replace a device. A pipe may wait for ever, so Ctrl-C must work meanwhile.
    for (const output_file *file = files; file < files + count; file++) {
        if (!is_replaceable(file->path) &&
            !write_and_close(system_open(file->path, "wb"), file->contents)) {
            return refuse_write(file->path, log);
        }
    }
    staged_file *staged = ALLOCATE(staged_file, count);
    bool done = true;
    system_hold_interrupts();
    for (size_t i = 0; done && i < count; i++) {
        done = !is_replaceable(files[i].path) || stage(files[i], &staged[i]) ||
               refuse_write(files[i].path, log);
    }
    for (size_t i = 0; i < count; i++) {
        done = done && (put_in_place(&staged[i]) || refuse_write(files[i].path, log));
        discard(&staged[i]);
    }
    system_release_interrupts();
    free(staged);
    return done;
}

bool file_write(const char *path, const void *data, size_t size, report *log) {
    return file_write_together(&(output_file){path, {(uint8_t *)data, size}}, 1, log);
}

// An empty file claims the name, since NFS and others cannot rename on condition that it is free.
bool file_create(const char *path, const void *data, size_t size, report *log) {
    staged_file staged = {0};
    system_hold_interrupts();
    FILE *claim = system_open(path, "wbx");
    bool claimed = claim != NULL;
    bool done =
        (claimed && fclose(claim) == 0 &&
         stage((output_file){path, {(uint8_t *)data, size}}, &staged) && put_in_place(&staged)) ||
        refuse_write(path, log);
    if (!done && claimed) {
        system_remove(path);
    }
    discard(&staged);
    system_release_interrupts();
    return done;
}
