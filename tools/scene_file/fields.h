// Fills structs from a document, as tables of fields describe.
#ifndef TOOLS_SCENE_FILE_FIELDS_H
#define TOOLS_SCENE_FILE_FIELDS_H

#include <cglm/struct.h>

#include "scene_file/document.h"

// What a key gave. `line` is 0 where the key is absent.
typedef struct given_number {
    int line;
    float value;
} given_number;

typedef struct given_vector {
    int line;
    vec3s value;
} given_vector;

typedef struct given_choice {
    int line;
    int value; // an index into the field's choices; for a flag, 0 or 1
} given_choice;

typedef struct given_text {
    int line;
    const char *value; // lives as long as the document
} given_text;

typedef struct given_list {
    int line;
    const value **items; // array
} given_list;

#define GIVEN_OR(given, absent) ((given).line ? (given).value : (absent))

typedef struct field field;
typedef bool field_reader(const document *source, const field *key, const value *given, void *out);

// A table ends with a field that has no key. Keys are read in the table's order.
struct field {
    const char *key;
    field_reader *read;
    size_t offset;
    bool required, whole;
    float least, most;          // of each number; both 0 for no limit
    const char *const *choices; // ends with null
    const field *fields;        // of a map
};

// The key is the member's name. Further arguments are the reader, then any other settings.
#define FIELD(type, member, ...)                                                                   \
    { .key = #member, .offset = offsetof(type, member), .read = __VA_ARGS__ }

field_reader read_number;    // given_number
field_reader read_vector;    // given_vector
field_reader read_direction; // given_vector, of unit length
field_reader read_scale;     // given_vector, from one number or three, none of them zero
field_reader read_color;     // given_vector
field_reader read_flag;      // given_choice
field_reader read_choice;    // given_choice
field_reader read_text;      // given_text
field_reader read_list;      // given_list
field_reader read_map;       // a struct whose first member is `int line`, as the others' is

// The value of a key in `map`, or else in a map that it merges with "<<". Or null.
const value *find_value(const value *map, const char *key, int *line);

#endif
