#include "import/parsed_model.h"

#include <stdlib.h>
#include <string.h>

void parsed_model_free(parsed_model *parsed) {
    scene_free(&(scene){.nodes = parsed->nodes, .meshes = parsed->meshes});
    for (ptrdiff_t i = 0; i < arrlen(parsed->materials); i++) {
        free(parsed->materials[i].plain.name);
    }
    for (ptrdiff_t i = 0; i < arrlen(parsed->images); i++) {
        free(parsed->images[i].name);
        free(parsed->images[i].named_in);
        free(parsed->images[i].embedded.data);
    }
    arrfree(parsed->fixtures);
    arrfree(parsed->materials);
    arrfree(parsed->images);
}

// Once the channel has broken, zeros are received.
static void transfer(channel *link, void *data, size_t size) {
    if (size > 0 && !link->broken) {
        link->broken = (link->receives ? fread(data, size, 1, link->pipe)
                                       : fwrite(data, size, 1, link->pipe)) != 1;
    }
    if (size > 0 && link->broken && link->receives) {
        memset(data, 0, size);
    }
}

// The pointers in its elements arrive as the sender's, so each must be transferred in turn.
#define TRANSFER_ARRAY(link, array)                                                                \
    do {                                                                                           \
        size_t length = (link)->receives ? 0 : arrlenu(array);                                     \
        transfer(link, &length, sizeof length);                                                    \
        if ((link)->receives) {                                                                    \
            (array) = NULL;                                                                        \
            arrsetlen(array, length);                                                              \
        }                                                                                          \
        transfer(link, array, length * sizeof *(array));                                           \
    } while (0)

static void transfer_bytes(channel *link, bytes *content) {
    transfer(link, &content->size, sizeof content->size);
    if (link->receives) {
        content->data = content->size ? ALLOCATE(uint8_t, content->size) : NULL;
    }
    transfer(link, content->data, content->size);
}

static void transfer_text(channel *link, char **text) {
    bytes content = {(uint8_t *)*text, !link->receives && *text ? strlen(*text) + 1 : 0};
    transfer_bytes(link, &content);
    *text = (char *)content.data;
}

void parsed_model_transfer(channel *link, parsed_model *parsed, report *log) {
    transfer_text(link, &log->error);
    TRANSFER_ARRAY(link, log->warnings);
    for (ptrdiff_t i = 0; i < arrlen(log->warnings); i++) {
        transfer_text(link, &log->warnings[i]);
    }
    TRANSFER_ARRAY(link, parsed->nodes);
    for (ptrdiff_t i = 0; i < arrlen(parsed->nodes); i++) {
        transfer_text(link, &parsed->nodes[i].name);
        TRANSFER_ARRAY(link, parsed->nodes[i].parts);
    }
    TRANSFER_ARRAY(link, parsed->fixtures);
    TRANSFER_ARRAY(link, parsed->meshes);
    for (ptrdiff_t i = 0; i < arrlen(parsed->meshes); i++) {
        TRANSFER_ARRAY(link, parsed->meshes[i].vertices);
        TRANSFER_ARRAY(link, parsed->meshes[i].indices);
    }
    TRANSFER_ARRAY(link, parsed->materials);
    for (ptrdiff_t i = 0; i < arrlen(parsed->materials); i++) {
        transfer_text(link, &parsed->materials[i].plain.name);
    }
    TRANSFER_ARRAY(link, parsed->images);
    for (ptrdiff_t i = 0; i < arrlen(parsed->images); i++) {
        transfer_text(link, &parsed->images[i].name);
        transfer_text(link, &parsed->images[i].named_in);
        transfer_bytes(link, &parsed->images[i].embedded);
    }
}
