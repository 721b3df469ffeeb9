#include "pack/write.h"

#include <string.h>

#include "pack/objects.h"

static uint32_t padded_size(gtl_pack_section section) {
    return (section.count * section.element_size + 3) & ~3u;
}

// Empty sections are left out.
bytes pack_builder_write(pack_builder *builder) {
    pack_find_objects(builder);
#define DESCRIBE(type, name, element)                                                              \
    {{type, 0, (uint32_t)arrlen(builder->name), sizeof(element)}, builder->name},
    const struct {
        gtl_pack_section entry;
        const void *elements;
    } sections[] = {GTL_PACK_SECTIONS(DESCRIBE)};

    gtl_pack_header header = {GTL_PACK_MAGIC, GTL_PACK_VERSION, sizeof header, 0, builder->scene};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (sections[i].entry.count) {
            header.section_count++;
            header.size += (uint32_t)sizeof(gtl_pack_section) + padded_size(sections[i].entry);
        }
    }
    uint8_t *data = memcpy(ALLOCATE(uint8_t, header.size), &header, sizeof header);
    gtl_pack_section *directory = (gtl_pack_section *)(data + sizeof header);
    uint32_t offset = (uint32_t)(sizeof header + header.section_count * sizeof *directory);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        gtl_pack_section entry = sections[i].entry;
        if (entry.count) {
            memcpy(data + offset, sections[i].elements, (size_t)entry.count * entry.element_size);
            entry.offset = offset;
            offset += padded_size(entry);
            *directory++ = entry;
        }
    }
    return (bytes){data, header.size};
}
