#include "library/outcome.h"

#include <string.h>

void keep_outcome(outcome *kept, const stage *set) {
    kept->status = set->status;
    kept->stats = set->list.stats;
    kept->word_count = (size_t)(set->list.next - set->packets);
    memcpy(kept->table, set->table, sizeof kept->table);
    memcpy(kept->packets, set->packets, kept->word_count * sizeof *kept->packets);
}

void assert_same_outcome(const outcome *kept, const stage *set) {
    assert_int_equal(set->status, kept->status);
    assert_memory_equal(&set->list.stats, &kept->stats, sizeof kept->stats);
    assert_int_equal(set->list.next - set->packets, kept->word_count);
    assert_memory_equal(set->table, kept->table, sizeof kept->table);
    assert_memory_equal(set->packets, kept->packets, kept->word_count * sizeof *kept->packets);
}
