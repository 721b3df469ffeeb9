#include "import/file_search.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

static bool is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

// Respells `last`, the end of `path`, as its folder has it.
static bool match_case(char *path, char *last) {
    if (access(path, F_OK) == 0) {
        return true;
    }
    char *folder = format_text("%.*s.", (int)(last - path), path);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    bool found = false;
    for (int i = 0; i < count; i++) {
        if (!found && strcasecmp(entries[i]->d_name, last) == 0) {
            memcpy(last, entries[i]->d_name, strlen(last) + 1);
            found = true;
        }
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return found;
}

static bool match_case_throughout(char *path) {
    char *part = path;
    for (char *slash; (slash = strchr(part + (*part == '/'), '/')); part = slash + 1) {
        *slash = '\0';
        bool found = match_case(path, part + (*part == '/'));
        *slash = '/';
        if (!found) {
            return false;
        }
    }
    return match_case(path, part);
}

static char *with_forward_slashes(const char *name) {
    char *copy = format_text("%s", name);
    for (char *at = copy; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return copy;
}

char *find_file(const char *referrer, const char *name) {
    char *portable = with_forward_slashes(name);
    char *path = path_beside(referrer, portable);
    free(portable);
    if (is_file(path) || (match_case_throughout(path) && is_file(path))) {
        return path;
    }
    free(path);
    return NULL;
}

static char *uri_path(const char *uri) {
    static const char scheme[] = "file://";
    uri += strncasecmp(uri, scheme, strlen(scheme)) == 0 ? strlen(scheme) : 0;
    char *path = ALLOCATE(char, strlen(uri) + 1);
    for (char *out = path; *uri; out++) {
        if (uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            *out = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 3;
        } else {
            *out = *uri++;
        }
    }
    return path;
}

static char *find_tail(const char *referrer, const char *name) {
    char *portable = with_forward_slashes(name);
    const char *tail = portable;
    char *path = NULL;
    for (const char *slash; !path && (slash = strchr(tail, '/'));) {
        tail = slash + 1;
        path = find_file(referrer, tail);
    }
    if (!path) {
        char *in_folder = format_text("textures/%s", tail);
        path = find_file(referrer, in_folder);
        free(in_folder);
    }
    free(portable);
    return path;
}

char *find_asset(const char *referrer, const char *name) {
    char *decoded = uri_path(name);
    char *path = find_file(referrer, decoded);
    path = path ? path : find_file(referrer, name);
    path = path ? path : find_tail(referrer, decoded);
    path = path ? path : find_tail(referrer, name);
    free(decoded);
    return path;
}

char *path_identity(const char *path) {
    char *real = realpath(path, NULL);
    return real ? real : format_text("%s", path);
}

char *path_absolute(const char *path) {
    char *folder = path_beside(path, "."), *real = path_identity(folder);
    char *absolute = format_text("%s/%s", strcmp(real, "/") ? real : "", basename(path));
    free(real);
    free(folder);
    return absolute;
}

char *path_from(const char *file, const char *target) {
    char *start = path_absolute(file);
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == target[i]; i++) {
        shared = start[i] == '/' ? i + 1 : shared;
    }
    char *path = format_text("%s", target + shared);
    for (const char *slash = start + shared; (slash = strchr(slash, '/')); slash++) {
        char *longer = format_text("../%s", path);
        free(path);
        path = longer;
    }
    free(start);
    return path;
}

char *path_stem(const char *path) {
    const char *name = basename(path);
    const char *dot = strrchr(name, '.');
    return format_text("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}
