// Numbering equal keys, and things that are joined.
#ifndef TOOLS_BASE_UNIQUE_H
#define TOOLS_BASE_UNIQUE_H

#include <stddef.h>
#include <stdint.h>

// One number for each key, the same where the bytes are, counting up in order of first
// appearance. A key has at most 256 bytes. Released with free().
uint32_t *unique_ids(const void *keys, size_t count, size_t key_size, size_t *unique_count);

// Items 0 to count - 1, sorted by their number: those of n are from first[n] up to first[n + 1].
typedef struct grouping {
    uint32_t *first, *items;
} grouping;

grouping group_by(const uint32_t *numbers, size_t count, size_t group_count);
void grouping_free(grouping *groups);

// The same whichever way an edge runs.
static inline uint64_t edge_key_of(uint64_t a, uint64_t b) {
    return a < b ? a << 32 | b : b << 32 | a;
}

// Sets of numbered things, as each one's parent. Each starts as its own root, and two sets are
// joined by giving one's root the other's for a parent. Released with free().
uint32_t *sets_create(size_t count);
uint32_t set_root(uint32_t *parents, uint32_t member);

#endif
