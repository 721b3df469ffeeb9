#include "import/assets.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/system.h"

enum { MOST_TAILS = 16 };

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
    if (system_file_facts(path).kind != FILE_ABSENT) {
        return path;
    }
    free(path);
    path = NULL;
    char *wanted = folded(name);
    char **names = system_folder_names(*folder ? folder : ".");
    for (ptrdiff_t i = 0; !path && i < arrlen(names); i++) {
        char *present = folded(names[i]);
        path = strcmp(present, wanted) == 0 ? format_text("%s%s", folder, names[i]) : NULL;
        free(present);
    }
    texts_free(names);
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
    if (path && system_file_facts(path).kind != FILE_PLAIN) {
        free(path);
        return NULL;
    }
    return path;
}

// Takes over `path`.
static void add_folder(char ***folders, char *path) {
    if (path) {
        arrput(*folders, format_text("%s/", strcmp(path, "/") ? path : ""));
    }
    free(path);
}

// A link named `textures` is not followed, since it may have come with the model.
static void add_folders_of(char ***folders, const char *file) {
    char *own = path_beside(file, "."), *real = path_identity(own);
    char *parent = path_beside(real, "");
    add_folder(folders, real);
    add_folder(folders, respelt(parent, "textures"));
    free(parent);
    free(own);
}

char **asset_folders_for(const char *model, const char *scene_file, const char *const *extra) {
    char **folders = NULL;
    add_folders_of(&folders, model);
    if (scene_file) {
        add_folders_of(&folders, scene_file);
    }
    for (; extra && *extra; extra++) {
        add_folder(&folders, system_real_path(*extra));
    }
    return folders;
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

typedef struct search {
    char *const *folders;
    char *inside, *outside; // the first of each that was found
} search;

static void try_name(search *found, const char *referrer, const char *name) {
    char *path = found->inside ? NULL : find_file(referrer, name);
    char *real = path ? system_real_path(path) : NULL;
    char **slot = &found->outside;
    for (ptrdiff_t i = 0; real && i < arrlen(found->folders); i++) {
        if (strncmp(real, found->folders[i], strlen(found->folders[i])) == 0) {
            slot = &found->inside;
        }
    }
    free(real);
    if (*slot) {
        free(path);
    } else {
        *slot = path;
    }
}

static void try_tails(search *found, const char *referrer, const char *name) {
    const char *tails[MOST_TAILS];
    int count = 0;
    for (const char *at = name + strlen(name); at >= name && count < MOST_TAILS; at--) {
        if (at == name || at[-1] == '/' || at[-1] == '\\') {
            tails[count++] = at;
        }
    }
    for (int i = count - 1; i >= 0; i--) {
        try_name(found, referrer, tails[i]);
    }
    char *in_folder = format_text("textures/%s", count ? tails[0] : name);
    try_name(found, referrer, in_folder);
    free(in_folder);
}

char *find_asset(char *const *folders, const char *referrer, const char *name, bool *is_outside) {
    search found = {.folders = folders};
    char *decoded = uri_path(name);
    try_name(&found, referrer, decoded);
    try_name(&found, referrer, name);
    for (ptrdiff_t i = -1; i < arrlen(folders); i++) {
        try_tails(&found, i < 0 ? referrer : folders[i], decoded);
        if (strcmp(decoded, name) != 0) {
            try_tails(&found, i < 0 ? referrer : folders[i], name);
        }
    }
    free(decoded);
    *is_outside = !found.inside && found.outside;
    free(*is_outside ? NULL : found.outside);
    return *is_outside ? found.outside : found.inside;
}
