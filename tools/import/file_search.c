#include "import/file_search.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

#include "base/file.h"
#include "base/memory.h"

static bool is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

// The same for names that differ in case, in how accents are composed (macOS splits them off), or
// in being Latin-1, as older Windows programs write.
static char *folded(const char *name) {
    const utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD;
    uint8_t *result;
    if (utf8proc_map((const uint8_t *)name, 0, &result, options) < 0) {
        uint8_t *recoded = ALLOCATE(uint8_t, 2 * strlen(name) + 1);
        for (uint8_t *out = recoded; *name; name++) {
            out += utf8proc_encode_char((uint8_t)*name, out);
        }
        utf8proc_map(recoded, 0, &result, options);
        free(recoded);
    }
    return (char *)result;
}

// `folder`, which is empty or ends in a slash, and then `name` as it is spelt there. Or null.
static char *respelt(const char *folder, const char *name) {
    char *path = format_text("%s%s", folder, name);
    if (access(path, F_OK) == 0) {
        return path;
    }
    free(path);
    path = NULL;
    char *wanted = folded(name);
    struct dirent **entries = NULL;
    int count = scandir(*folder ? folder : ".", &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char *present = folded(entries[i]->d_name);
        if (!path && strcmp(present, wanted) == 0) {
            path = format_text("%s%s", folder, entries[i]->d_name);
        }
        free(present);
        free(entries[i]);
    }
    free(entries);
    free(wanted);
    return path;
}

static char *with_forward_slashes(const char *name) {
    char *copy = format_text("%s", name);
    for (char *at = copy; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return copy;
}

char *find_file(const char *referrer, const char *name) {
    char *portable = with_forward_slashes(name), *rest = portable;
    char *path = path_beside(referrer, *portable == '/' ? "/" : "");
    while (path && rest) {
        char *part = strsep(&rest, "/");
        char *found = *part ? respelt(path, part) : format_text("%s", path);
        free(path);
        path = found ? format_text("%s%s", found, rest && *part ? "/" : "") : NULL;
        free(found);
    }
    free(portable);
    if (path && !is_file(path)) {
        free(path);
        return NULL;
    }
    return path;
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
