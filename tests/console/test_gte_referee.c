// The software GTE against Mednafen's: all 64 registers after each command.
#include <gtelight/gte.h>
#include <stdlib.h>

#include "base/memory.h"
#include "console/programs/gte_steps.h"
#include "console/run.h"

enum { RUNS = 4, STEPS_A_RUN = 6000, OPCODE_BITS = 0x3F, COMMAND_BITS = 0x1FFFFFF };
enum { MVMVA_VARIANTS = 64, MVMVA_SHIFT = 13, FLAG_BITS = 0x7FFFF000 };

static const uint32_t COMMANDS[] = {GTL_RTPS, GTL_RTPT, GTL_NCLIP, GTL_AVSZ3, GTL_AVSZ4, GTL_NCS,
                                    GTL_NCT,  GTL_NCCS, GTL_NCCT,  GTL_NCDS,  GTL_NCDT,  GTL_CC,
                                    GTL_CDP,  GTL_DCPL, GTL_DPCS,  GTL_DPCT,  GTL_INTPL, GTL_SQR,
                                    GTL_OP,   GTL_GPF,  GTL_GPL,   GTL_MVMVA};

// Goes round every command and MVMVA variant under each sf and lm. Unused bits are random.
static uint32_t command_for(size_t step, random_state *random) {
    uint32_t command = random_word(random) & COMMAND_BITS & ~(OPCODE_BITS | GTL_SF | GTL_LM);
    command |= (step & 1 ? GTL_SF : 0) | (step & 2 ? GTL_LM : 0);
    size_t turn = step / 8;
    if (step & 4 && turn % 2) {
        command &= ~((MVMVA_VARIANTS - 1) << MVMVA_SHIFT);
        return command | turn / 2 % MVMVA_VARIANTS << MVMVA_SHIFT | (GTL_MVMVA & OPCODE_BITS);
    }
    return command | (COMMANDS[(turn / 2 + step / 4 % 4 * 7) % COUNT_OF(COMMANDS)] & OPCODE_BITS);
}

// Of every size alike, as uniform values would saturate nearly every result.
static uint32_t signed_value(random_state *random, int bits, int most_bits, int extremes_in_8) {
    if (random_between(random, 0, 7) < extremes_in_8) {
        const uint32_t edges[] = {0, 1u << (bits - 1), 1u << (bits - 1), 0x1000, 0x8000, 0x400};
        return edges[random_word(random) % COUNT_OF(edges)] + random_between(random, -1, 1);
    }
    return (int32_t)random_word(random) >> (32 - random_between(random, most_bits / 2, most_bits));
}

static bool holds_one_word(int reg) {
    return (reg >= GTL_MAC0 && reg <= GTL_LZCR) || (reg >= GTL_TRX && reg <= GTL_TRZ) ||
           (reg >= GTL_RBK && reg <= GTL_BBK) || (reg >= GTL_RFC && reg <= GTL_OFY) ||
           reg == GTL_DQB || reg == GTL_FLAG;
}

static gte_step step_for(size_t index, random_state *random) {
    gte_step step = {.command = command_for(index, random)};
    int extremes = random_between(random, 0, 2) * 4;
    bool modest = random_word(random) & 1;
    for (int reg = 0; reg < GTE_REGISTERS; reg++) {
        uint32_t low = signed_value(random, 16, modest ? 13 : 16, extremes);
        uint32_t high = signed_value(random, 16, modest ? 13 : 16, extremes);
        step.registers[reg] = holds_one_word(reg)
                                  ? signed_value(random, 32, modest ? 14 : 32, extremes)
                                  : high << 16 | (low & 0xFFFF);
        // The rest keep what earlier commands left. IRGB overwrites IR1 to IR3, so it is rare.
        bool written = (random_between(random, 0, 7) != 0) == (reg != GTL_IRGB);
        step.written[reg / 32] |= (uint32_t)written << reg % 32;
    }
    return step;
}

static void check_step(gtl_gte *gte, const gte_step *step, const gte_step *expected) {
    for (int reg = 0; reg < GTE_REGISTERS; reg++) {
        if (step->written[reg / 32] >> reg % 32 & 1) {
            gtl_gte_write(gte, reg, step->registers[reg]);
        }
    }
    gtl_gte_execute(gte, step->command);
    for (int reg = 0; reg < GTE_REGISTERS; reg++) {
        if (gtl_gte_read(gte, reg) != expected->registers[reg]) {
            fail_msg("after command %07x, register %d is %08x, not %08x", step->command, reg,
                     gtl_gte_read(gte, reg), expected->registers[reg]);
        }
    }
}

static void registers_equal_mednafens(void **state) {
    random_state random = {1};
    static gte_step steps[STEPS_A_RUN];
    uint32_t flags_seen = 0;
    size_t unflagged = 0;
    for (int run = 0; run < RUNS; run++) {
        for (size_t i = 0; i < STEPS_A_RUN; i++) {
            steps[i] = step_for(i, &random);
        }
        steps[0].written[0] = steps[0].written[1] = UINT32_MAX;
        emulator_result result = run_on_console((emulator_job){
            .program = EMULATOR_PROGRAM("gte_steps"), .input = steps, .input_size = sizeof steps});
        assert_int_equal(result.output_size, sizeof steps);
        const gte_step *expected = result.output;
        gtl_gte gte;
        gtl_gte_init(&gte);
        for (size_t i = 0; i < STEPS_A_RUN; i++) {
            check_step(&gte, &steps[i], &expected[i]);
            flags_seen |= expected[i].registers[GTL_FLAG];
            unflagged += expected[i].registers[GTL_FLAG] == 0;
        }
        emulator_result_free(&result);
    }
    // The values reach every overflow, and yet many commands reach none.
    assert_int_equal(flags_seen & FLAG_BITS, FLAG_BITS);
    assert_true(unflagged > RUNS * STEPS_A_RUN / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(registers_equal_mednafens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
