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

bytes depfile_of(const char *target, source_list sources, report *log) {
    const char **listed = NULL; // array
    for (size_t i = 0; i < sources.count; i++) {
        if (rule_can_hold(sources.paths[i])) {
            arrput(listed, sources.paths[i]);
        } else {
            report_warning(log, "%s: a depfile cannot hold this name, so %s is always out of date",
                           sources.paths[i], target);
        }
    }
    if (sources.incomplete || arrlenu(listed) < sources.count) {
        arrput(listed, ALWAYS_MISSING);
    }
    bytes text;
    FILE *out = bytes_open(&text);
    put_path(out, "", target, ":");
    for (ptrdiff_t i = 0; i < arrlen(listed); i++) {
        put_path(out, " \\\n  ", listed[i], "");
    }
    fputc('\n', out);
    // With an empty rule of its own, a source that is deleted does not stop Make.
    for (ptrdiff_t i = 0; i < arrlen(listed); i++) {
        put_path(out, "", listed[i], ":\n");
    }
    bytes_close(out);
    arrfree(listed);
    return text;
}
