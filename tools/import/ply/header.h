// What a PLY file says that it holds.
#ifndef TOOLS_IMPORT_PLY_HEADER_H
#define TOOLS_IMPORT_PLY_HEADER_H

#include "import/model_file.h"
#include "import/numbers.h"

// What a property means. A vertex's come first.
typedef enum ply_field {
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_U,
    PLY_V,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_ALPHA,
    PLY_VERTEX_FIELDS,
    PLY_CORNERS = PLY_VERTEX_FIELDS,
    PLY_CORNER_UVS,
    PLY_OTHER,
} ply_field;

typedef struct ply_property {
    ply_field field;
    number_type type, length_type; // the latter has a size in a list
} ply_property;

typedef struct ply_element {
    const char *name;
    size_t count;
    unsigned fields;          // a bit for each that it has
    ply_property *properties; // array
} ply_element;

typedef struct ply_header {
    ply_element *elements; // array
    bool is_text, big_endian;
    char *body;
    int line; // of `body`
} ply_header;

// Cuts up the header in `text`, and gives the file its one material. Whatever the result, free
// `out`.
bool ply_read_header(model_file *file, char *text, ply_header *out);
void ply_header_free(ply_header *header);

#endif
