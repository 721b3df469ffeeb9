// Changes a pack field by field, and keeps its arrays in place. Plain mutation seldom leaves a pack
// that opens, and spends most of its changes on the longest arrays.
#include <gtelight/pack.h>
#include <string.h>

#include "base/memory.h"
#include "fuzz/target.h"
#include "pack/format1_records.h"
#include "support/random.h"

typedef struct region {
    size_t offset, size;
} region;

// Small changes, and the powers of two near which fixed-point code overflows.
static uint32_t changed_value(random_state *random, uint32_t value, int bits) {
    uint32_t power = 1u << random_between(random, 0, bits - 1);
    uint32_t near_power = power + (uint32_t)random_between(random, -1, 1);
    const uint32_t values[] = {value ^ power, value + power,       value - power,
                               near_power,    -near_power,         1u << (bits - 1),
                               value / 2,     random_word(random), (1u << (bits - 1)) - 1};
    return values[random_word(random) % COUNT_OF(values)];
}

// One field, or several in a row so that a whole vector or matrix can be extreme.
static void change_fields(random_state *random, uint8_t *data, region within) {
    size_t width = 1u << random_between(random, 0, 2), count = within.size / width;
    size_t field = count ? random_word(random) % count : 0;
    size_t end = field + (random_word(random) % 4 ? 1 : (size_t)random_between(random, 2, 12));
    for (; field < end && field < count; field++) {
        uint8_t *at = data + within.offset + field * width;
        uint32_t value = 0;
        memcpy(&value, at, width);
        value = changed_value(random, value, 8 * (int)width);
        memcpy(at, &value, width);
    }
}

#define REGION(first, count)                                                                       \
    ((region){(size_t)((const uint8_t *)(first)-file.data), (count) * sizeof *(first)})

// An array, with the scene first. It is empty unless the bytes open as a pack of either format.
static region *regions_of(bytes file) {
    region *regions = NULL;
    gtl_pack pack;
    format1_pack old;
    if (gtl_pack_open(&pack, file.data, file.size) == GTL_OK) {
        arrput(regions, REGION(pack.scene, 1));
        arrput(regions,
               REGION((const gtl_pack_section *)(pack.header + 1), pack.header->section_count));
#define ADD_SECTION(type, name, element)                                                           \
    arrput(regions, REGION(pack.sections.name, pack.counts.name));
        GTL_PACK_SECTIONS(ADD_SECTION)
    } else if (format1_open(&old, file) == GTL_OK) {
        arrput(regions, REGION(&old.header->scene, 1));
        arrput(regions, REGION(old.header, 1));
#define ADD_ARRAY(name, element) arrput(regions, REGION(old.name, old.header->name.count));
        FORMAT1_ARRAYS(ADD_ARRAY)
    }
    return regions;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    random_state random = {seed};
    region *regions = random_word(&random) % 8 ? regions_of((bytes){data, size}) : NULL;
    if (!regions) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    for (int changes = random_between(&random, 1, 3); changes; changes--) {
        size_t chosen = random_word(&random) % 8 ? random_word(&random) % arrlenu(regions) : 0;
        change_fields(&random, data, regions[chosen]);
    }
    arrfree(regions);
    return size;
}
