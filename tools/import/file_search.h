// Finding a file that another names, perhaps written on another machine.
// Every result is released with free().
#ifndef TOOLS_IMPORT_FILE_SEARCH_H
#define TOOLS_IMPORT_FILE_SEARCH_H

#include "base/path.h"

// `name` as seen from `referrer`, allowing for backslashes and for a different case or encoding.
// Null unless it is a plain file.
char *find_file(const char *referrer, const char *name);

// Also tries `name` as a URI, and then ever shorter tails of it beside `referrer` and in a
// `textures` folder there. Or null.
char *find_asset(const char *referrer, const char *name);

#endif
