#include "pack/builder.h"

void pack_builder_free(pack_builder *builder) {
#define RELEASE(type, name, element) arrfree(builder->name);
    GTL_PACK_SECTIONS(RELEASE)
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
