// Finding a file that another names, perhaps written on another machine, within the folders that
// a model may read.
#ifndef TOOLS_IMPORT_ASSETS_H
#define TOOLS_IMPORT_ASSETS_H

#include "import/importer.h"

// `name` as seen from `referrer`, allowing for backslashes and for a different case or encoding.
// Null unless it is a plain file. Released with free().
char *find_file(importer *into, const char *referrer, const char *name);

// An array of the folders that a model may read, each ending in a slash: its own, the scene
// file's, a `textures` folder beside either, and the user's. Released with texts_free().
char **asset_folders_for(importer *into, const char *model);

// As find_file, but it also takes `name` for a URI, and tries ever shorter tails of it beside
// `referrer` and in `folders`. `is_outside` tells of a file that was passed over because it lies
// outside those, once links are resolved.
char *find_asset(importer *into, char *const *folders, const char *referrer, const char *name,
                 bool *is_outside);

#endif
