#include "pack/builder.h"

#include <string.h>

static gtl_pack_array place(uint32_t *size, size_t count, size_t element_size) {
    gtl_pack_array array = {*size, (uint32_t)count};
    *size += (uint32_t)(count * element_size + 3) & ~3u;
    return array;
}

bytes pack_builder_write(const pack_builder *builder) {
    gtl_pack_header header = {
        .magic = GTL_PACK_MAGIC,
        .version = GTL_PACK_VERSION,
        .size = sizeof header,
        .scene = builder->scene,
    };
#define PLACE(name, type) header.name = place(&header.size, arrlenu(builder->name), sizeof(type));
    GTL_PACK_ARRAYS(PLACE)

    uint8_t *data = ALLOCATE(uint8_t, header.size);
    memcpy(data, &header, sizeof header);
#define COPY(name, type)                                                                           \
    if (builder->name) {                                                                           \
        memcpy(data + header.name.offset, builder->name, header.name.count * sizeof(type));        \
    }
    GTL_PACK_ARRAYS(COPY)
    return (bytes){data, header.size};
}

void pack_builder_free(pack_builder *builder) {
#define RELEASE(name, type) arrfree(builder->name);
    GTL_PACK_ARRAYS(RELEASE)
}

size_t pack_triangle_count(const pack_builder *pack) {
    size_t count = 0;
    for (ptrdiff_t i = 0; i < arrlen(pack->nodes); i++) {
        for (uint32_t j = 0; j < pack->nodes[i].mesh_count; j++) {
            count += pack->meshes[pack->nodes[i].first_mesh + j].triangle_count;
        }
    }
    return count;
}
