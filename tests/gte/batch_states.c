#include "gte/batch_states.h"

static int32_t either_sign(random_state *random, int32_t value) {
    return random_word(random) & 1 ? value : ~value;
}

// Each length up to `bits` is as likely as any other.
static int32_t of_any_size(random_state *random, int bits) {
    int shift = 31 - random_between(random, 1, bits);
    return either_sign(random, (int32_t)(random_word(random) >> 1) >> shift);
}

static int32_t extreme(random_state *random, int bits) {
    if (random_word(random) & 1) {
        return of_any_size(random, bits);
    }
    return either_sign(random, (INT32_MAX >> (31 - bits)) - random_between(random, 0, 3) / 3);
}

static void load_matrix(gtl_gte *gte, unsigned reg, const int16_t elements[10]) {
    for (unsigned i = 0; i < 5; i++) {
        gtl_gte_write(gte, reg + i, gtl_pair_word(elements[2 * i], elements[2 * i + 1]));
    }
}

static void load_random_matrix(gtl_gte *gte, unsigned reg, random_state *random, int low,
                               int high) {
    int16_t elements[10];
    for (int i = 0; i < 10; i++) {
        elements[i] = (int16_t)random_between(random, low, high);
    }
    load_matrix(gte, reg, elements);
}

void load_ordinary_state(gtl_gte *gte, random_state *random) {
    int reach = GTL_ONE << random_between(random, 0, 2);
    load_random_matrix(gte, GTL_RT, random, -reach, reach);
    load_random_matrix(gte, GTL_LLM, random, -GTL_ONE, GTL_ONE);
    load_random_matrix(gte, GTL_LCM, random, -256, random_between(random, 1, 5) * GTL_ONE);
    for (unsigned i = 0; i < 3; i++) {
        gtl_gte_write(gte, GTL_TRX + i, of_any_size(random, random_word(random) % 8 ? 16 : 31));
        gtl_gte_write(gte, GTL_RBK + i, random_between(random, 0, GTL_ONE));
        gtl_gte_write(gte, GTL_RFC + i, random_between(random, 0, 255 * 16));
    }
    gtl_gte_write(gte, GTL_OFX, random_between(random, -(1024 << 16), 1024 << 16));
    gtl_gte_write(gte, GTL_OFY, random_between(random, -(1024 << 16), 1024 << 16));
    gtl_gte_write(gte, GTL_H, random_between(random, 0, 4096));
    gtl_gte_write(gte, GTL_DQA, of_any_size(random, 15));
    gtl_gte_write(gte, GTL_DQB, random_between(random, 0, 2 << 24));
}

// Each row's magnitudes sum to 65535, the most that a kernel takes, or to a little more.
static void load_borderline_matrix(gtl_gte *gte, unsigned reg, random_state *random) {
    int16_t elements[10] = {0};
    for (int row = 0; row < 3; row++) {
        int sign = random_word(random) & 1 ? 1 : -1;
        int first = random_between(random, 16400, INT16_MAX);
        int second = random_between(random, 16400, INT16_MAX);
        int excess = random_word(random) % 4 ? 0 : random_between(random, 1, 3);
        elements[3 * row] = (int16_t)(sign * first);
        elements[3 * row + 1] = (int16_t)(sign * second);
        elements[3 * row + 2] = (int16_t)(sign * (UINT16_MAX + excess - first - second));
    }
    load_matrix(gte, reg, elements);
}

static void load_extreme_register(gtl_gte *gte, unsigned reg, random_state *random) {
    uint32_t value = extreme(random, 31);
    if (random_word(random) & 1) {
        int16_t low = (int16_t)extreme(random, 15);
        value = gtl_pair_word(low, (int16_t)extreme(random, 15));
    }
    gtl_gte_write(gte, reg, value);
}

void load_extreme_state(gtl_gte *gte, random_state *random) {
    load_ordinary_state(gte, random);
    unsigned rarity = 1u << random_between(random, 0, 4);
    for (unsigned reg = 0; reg < 64; reg++) {
        if (random_word(random) % rarity == 0) {
            load_extreme_register(gte, reg, random);
        }
    }
    for (unsigned reg = GTL_RT; reg <= GTL_LCM; reg += 8) {
        if (random_word(random) % 4 == 0) {
            load_borderline_matrix(gte, reg, random);
        }
    }
    for (unsigned reg = GTL_OFX; reg <= GTL_OFY; reg++) {
        if (random_word(random) % 4 == 0) {
            int32_t centre = random_between(random, 15358 << 16, 15363 << 16);
            gtl_gte_write(gte, reg, either_sign(random, centre));
        }
    }
}

gtl_vec3 random_vector(random_state *random) {
    int16_t parts[4];
    bool large = random_word(random) % 4 == 0;
    for (int i = 0; i < 4; i++) {
        parts[i] = (int16_t)(large ? extreme(random, 15) : of_any_size(random, 13));
    }
    return (gtl_vec3){parts[0], parts[1], parts[2], parts[3]};
}
