// Text from a user's files, made safe to show.
#ifndef TOOLS_BASE_PRINTABLE_H
#define TOOLS_BASE_PRINTABLE_H

// Valid UTF-8, with \xNN for stray bytes and for controls, those of writing direction too.
// Released with free().
char *printable(const char *text);

#endif
