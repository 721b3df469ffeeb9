// Finding a file that another names, perhaps written on another machine.
// Every result is released with free().
#ifndef TOOLS_IMPORT_FILE_SEARCH_H
#define TOOLS_IMPORT_FILE_SEARCH_H

// `name` as seen from `referrer`, allowing for backslashes and for a different case or encoding.
// Null unless it is a plain file.
char *find_file(const char *referrer, const char *name);

// Also tries `name` as a URI, and then ever shorter tails of it beside `referrer` and in a
// `textures` folder there. Or null.
char *find_asset(const char *referrer, const char *name);

// The same text for every path that leads to one file.
char *path_identity(const char *path);

// The folder is resolved but not the name, since a model's other files are found beside a link.
char *path_absolute(const char *path);

// The relative path from the folder that holds `file` to `target`, a result of path_absolute.
char *path_from(const char *file, const char *target);

// The name without its folder and its last extension.
char *path_stem(const char *path);

#endif
