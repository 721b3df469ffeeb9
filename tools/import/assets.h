// Finding a file that another names, perhaps written on another machine, within the folders that
// a model may read.
#ifndef TOOLS_IMPORT_ASSETS_H
#define TOOLS_IMPORT_ASSETS_H

#include "base/path.h"

// `name` as seen from `referrer`, allowing for backslashes and for a different case or encoding.
// Null unless it is a plain file. Released with free().
char *find_file(const char *referrer, const char *name);

// An array of the folders that a model may read, each ending in a slash: its own, that of the
// scene file (which may be null), a `textures` folder beside either, and those of `extra`, which
// is null or ends with null. Released with texts_free().
char **asset_folders_for(const char *model, const char *scene_file, const char *const *extra);

// As find_file, but it also takes `name` for a URI, and tries ever shorter tails of it beside
// `referrer` and in `folders`. A file that lies outside those, once links are resolved, comes back
// only if no other does, with `is_outside` set.
char *find_asset(char *const *folders, const char *referrer, const char *name, bool *is_outside);

#endif
