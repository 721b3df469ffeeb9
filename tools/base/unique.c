#include "base/unique.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#include "base/memory.h"

uint32_t *unique_ids(const void *keys, size_t count, size_t key_size, size_t *unique_count) {
    uint32_t *ids = ALLOCATE(uint32_t, count);
    *unique_count =
        count ? meshopt_generateVertexRemap(ids, NULL, count, keys, count, key_size) : 0;
    return ids;
}

uint32_t *sets_create(size_t count) {
    uint32_t *parents = ALLOCATE(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        parents[i] = i;
    }
    return parents;
}

uint32_t set_root(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) {
        member = parents[member] = parents[parents[member]];
    }
    return member;
}

grouping group_by(const uint32_t *numbers, size_t count, size_t group_count) {
    grouping groups = {ALLOCATE(uint32_t, group_count + 2), ALLOCATE(uint32_t, count)};
    for (size_t i = 0; i < count; i++) {
        groups.first[numbers[i] + 2]++;
    }
    for (size_t i = 2; i < group_count + 2; i++) {
        groups.first[i] += groups.first[i - 1];
    }
    for (size_t i = 0; i < count; i++) {
        groups.items[groups.first[numbers[i] + 1]++] = (uint32_t)i;
    }
    return groups;
}

void grouping_free(grouping *groups) {
    free(groups->first);
    free(groups->items);
}
