// Help with a word that is not among the known ones.
#ifndef TOOLS_BASE_SPELLING_H
#define TOOLS_BASE_SPELLING_H

// Suggests the near word of `known`, which ends with null, or lists them all. Released with free().
char *spelling_advice(const char *word, const char *const *known);

#endif
