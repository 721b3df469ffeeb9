// The reverse of fields.h: from structs, as tables of fields describe them, to YAML text.
#ifndef TOOLS_SCENE_FILE_WRITING_H
#define TOOLS_SCENE_FILE_WRITING_H

#include "scene_file/fields.h"

// For the `line` of a key. Where that is 0, the key stays as it was.
enum { KEY_SET = 1, KEY_REMOVED = -1 };

// A new map in `owner`: `original`, which may be null, with `keys` laid over it.
const value *map_with_keys(document *owner, const value *original, const field *schema,
                           const void *keys);

// In UTF-8, with aliases written out.
bool document_emit(const document *source, bytes *out);

#endif
