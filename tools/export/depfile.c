#include "export/depfile.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

static const char ALWAYS_MISSING[] = "gtelight-always-out-of-date";

// No escape for these suits all three readers, and Make would take them for a recipe, a variable,
// a pattern or a home folder. With no extension, a name may be a target such as clean or .IGNORE.
static bool rule_can_hold(const char *path) {
    for (const char *at = path; *at; at++) {
        if (iscntrl((unsigned char)*at) || strchr("\\:;|=*?", *at)) {
            return false;
        }
    }
    while (strncmp(path, "./", 2) == 0) {
        path += 1 + strspn(path + 1, "/");
    }
    return path[0] != '~' && strrchr(path, '.') && strrchr(path, '.') != path;
}

static void put_path(FILE *out, const char *before, const char *path, const char *after) {
    fputs(before, out);
    for (; *path; path++) {
        fputs(*path == '$' ? "$" : *path == ' ' || *path == '#' ? "\\" : "", out);
        fputc(iscntrl((unsigned char)*path) ? '?' : *path, out);
    }
    fputs(after, out);
}

bytes depfile_of(const char *target, char *const *sources, size_t count, report *log) {
    bytes text;
    FILE *out = bytes_open(&text);
    put_path(out, "", target, ":");
    for (size_t i = 0; i < count; i++) {
        bool held = rule_can_hold(sources[i]);
        put_path(out, " \\\n  ", held ? sources[i] : ALWAYS_MISSING, "");
        if (!held) {
            report_warning(log, "%s: a depfile cannot hold this name, so %s is always out of date",
                           sources[i], target);
        }
    }
    fputc('\n', out);
    // With an empty rule of its own, a source that is deleted does not stop Make.
    for (size_t i = 0; i < count; i++) {
        put_path(out, "", rule_can_hold(sources[i]) ? sources[i] : ALWAYS_MISSING, ":\n");
    }
    bytes_close(out);
    return text;
}
