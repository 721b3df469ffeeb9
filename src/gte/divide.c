#include "gte/divide.h"

#define SEED(i) ((0x40000 / ((i) + 0x100) + 1) / 2)
#define SEEDS_4(i) SEED(i), SEED((i) + 1), SEED((i) + 2), SEED((i) + 3)
#define SEEDS_16(i) SEEDS_4(i), SEEDS_4((i) + 4), SEEDS_4((i) + 8), SEEDS_4((i) + 12)
#define SEEDS_64(i) SEEDS_16(i), SEEDS_16((i) + 16), SEEDS_16((i) + 32), SEEDS_16((i) + 48)

// The hardware's table with its offset of 0x101 added, which is why the last is not 0x100.
const uint16_t gtl_divider_seeds[257] = {SEEDS_64(0), SEEDS_64(64), SEEDS_64(128), SEEDS_64(192),
                                         0x101};
