#include <gtelight/gte.h>
#include <limits.h>
#include <string.h>

#include "gte/batch_states.h"
#include "support/support.h"

// The division as psx-spx states it.
static int64_t specified_quotient(int64_t h, int64_t depth) {
    if (h >= depth * 2) {
        return 0x1FFFF;
    }
    while (depth < 0x8000) {
        h *= 2;
        depth *= 2;
    }
    int64_t entry = (0x40000 / ((depth - 0x7FC0) / 0x80 + 0x100) + 1) / 2 - 0x101;
    int64_t seed = (entry < 0 ? 0 : entry) + 0x101;
    int64_t reciprocal = (0x80 + (0x2000080 - depth * seed) / 0x100 * seed) / 0x100;
    int64_t quotient = (h * reciprocal + 0x8000) / 0x10000;
    return quotient > 0x1FFFF ? 0x1FFFF : quotient;
}

// With DQA = 1 and DQB = 0, RTPS leaves the quotient in MAC0.
static void check_division(uint32_t h, uint32_t depth) {
    gtl_gte gte;
    gtl_gte_init(&gte);
    gtl_gte_write(&gte, GTL_DQA, 1);
    gtl_gte_write(&gte, GTL_H, h);
    gtl_gte_write(&gte, GTL_TRZ, depth);
    gtl_gte_execute(&gte, GTL_RTPS);
    assert_int_equal(gtl_gte_read(&gte, GTL_MAC0), specified_quotient(h, depth));
    assert_int_equal((gtl_gte_read(&gte, GTL_FLAG) & GTL_FLAG_DIVIDE) != 0, h >= depth * 2);
}

static void divider_follows_the_specification_at_every_depth(void **state) {
    (void)state;
    random_state random = {1};
    for (uint32_t depth = 0; depth <= UINT16_MAX; depth++) {
        const uint32_t focal_lengths[] = {
            0, 1, 320, 4096, UINT16_MAX, depth, 2 * depth - 1, 2 * depth, random_word(&random)};
        for (size_t i = 0; i < sizeof focal_lengths / sizeof *focal_lengths; i++) {
            check_division(focal_lengths[i] & UINT16_MAX, depth);
        }
    }
}

static void fill_registers(gtl_gte *gte, random_state *random) {
    gtl_gte_init(gte);
    for (unsigned reg = 0; reg < 64; reg++) {
        gtl_gte_write(gte, reg, random_word(random));
    }
}

static void init_zeroes_every_register(void **state) {
    (void)state;
    gtl_gte gte;
    memset(&gte, 0xA5, sizeof gte);
    gtl_gte_init(&gte);
    for (unsigned reg = 0; reg < 64; reg++) {
        assert_int_equal(gtl_gte_read(&gte, reg), 0);
    }
}

static void registers_past_63_hold_nothing(void **state) {
    (void)state;
    gtl_gte gte;
    fill_registers(&gte, &(random_state){2});
    gtl_gte before = gte;
    const unsigned numbers[] = {64, 65, 64 + GTL_SXYP, 127, 256, 1u << 31, UINT_MAX};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        gtl_gte_write(&gte, numbers[i], UINT32_MAX);
        assert_int_equal(gtl_gte_read(&gte, numbers[i]), 0);
    }
    assert_memory_equal(&gte, &before, sizeof gte);
}

static void any_word_is_a_command_whose_unused_bits_are_ignored(void **state) {
    (void)state;
    const uint32_t used_bits = 0xFE43F;
    random_state random = {3};
    for (int round = 0; round < 50000; round++) {
        gtl_gte gte;
        fill_registers(&gte, &random);
        gtl_gte before = gte, twin = gte;
        uint32_t command = random_word(&random);
        gtl_gte_execute(&gte, command);
        gtl_gte_execute(&twin, command & used_bits);
        assert_memory_equal(&gte, &twin, sizeof gte);
        for (unsigned reg = GTL_RT; reg < GTL_FLAG; reg++) {
            assert_int_equal(gtl_gte_read(&gte, reg), gtl_gte_read(&before, reg));
        }
    }
}

// The specification builds NCCS from MVMVA and CC, and NCDS from MVMVA and CDP. That holds the
// short cut which only the first of each pair takes.
static void lighting_a_normal_equals_its_two_halves(void **state) {
    (void)state;
    const uint32_t strengths = GTL_MVMVA | GTL_SF | GTL_LM | GTL_MATRIX_LLM | GTL_OFFSET_NONE;
    random_state random = {4};
    for (int round = 0; round < 100000; round++) {
        gtl_gte whole;
        gtl_gte_init(&whole);
        load_extreme_state(&whole, &random);
        gtl_vec3 normal = random_vector(&random);
        gtl_gte_write(&whole, GTL_VXY0, gtl_pair_word(normal.x, normal.y));
        gtl_gte_write(&whole, GTL_VZ0, normal.z);
        gtl_gte_write(&whole, GTL_RGBC, random_word(&random));
        gtl_gte halves = whole;

        gtl_gte_execute(&whole, round % 2 ? GTL_NCCS : GTL_NCDS);
        gtl_gte_execute(&halves, strengths);
        uint32_t flag = gtl_gte_read(&halves, GTL_FLAG);
        gtl_gte_execute(&halves, round % 2 ? GTL_CC : GTL_CDP);
        gtl_gte_write(&halves, GTL_FLAG, flag | gtl_gte_read(&halves, GTL_FLAG));
        assert_memory_equal(&whole, &halves, sizeof whole);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(divider_follows_the_specification_at_every_depth),
        cmocka_unit_test(init_zeroes_every_register),
        cmocka_unit_test(registers_past_63_hold_nothing),
        cmocka_unit_test(any_word_is_a_command_whose_unused_bits_are_ignored),
        cmocka_unit_test(lighting_a_normal_equals_its_two_halves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
