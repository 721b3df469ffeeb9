// Text from a user's files, made safe to show.
#ifndef TOOLS_BASE_PRINTABLE_H
#define TOOLS_BASE_PRINTABLE_H

// Valid UTF-8, with each control character or stray byte written as \xNN. Released with free().
char *printable(const char *text);

#endif
