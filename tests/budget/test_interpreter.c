// Small routines, run both by Mednafen and by the interpreter, must give the same results in the
// same cycles. The costs in r3000/timing.h were read from these.
#include <stdlib.h>
#include <string.h>

#include "emulator/emulator.h"
#include "emulator/interpreted.h"
#include "programs/routines.h"
#include "r3000/opcodes.h"
#include "support/support.h"

// Registers: the routine's arguments, then eight that it may change.
enum { RAM = 4, SCRATCHPAD, T0 = 8, T1, T2, T3, TEMPORARIES = 8 };

#define IMMEDIATE(op, rt, rs, constant)                                                            \
    ((uint32_t)(op) << 26 | (uint32_t)(rs) << 21 | (uint32_t)(rt) << 16 | (uint16_t)(constant))
#define REGISTERS(op, rd, rs, rt) IMMEDIATE(SPECIAL, rt, rs, (rd) << 11 | (op))
#define GTE_MOVE(kind, rt, reg) IMMEDIATE(COP2, rt, kind, (reg) << 11)
#define GTE(command) (IMMEDIATE(COP2, 0, COMMAND, 0) | (command))
#define NOP 0

enum { MOST_GAP = 8, SETTLING = 8, RANDOM_WORDS = 200 };

typedef struct batch {
    routine *routines; // array
    char **names;      // array
    size_t length;     // of the last routine's code
} batch;

static void emit(batch *all, uint32_t word) {
    assert_in_range(all->length, 0, ROUTINE_WORDS - 1);
    arrlast(all->routines).code[all->length++] = word;
}

static void repeat(batch *all, uint32_t word, int count) {
    for (int i = 0; i < count; i++) {
        emit(all, word);
    }
}

// It starts by loading the temporaries from its data. Takes over `name`.
static routine *begin(batch *all, char *name) {
    arrput(all->routines, (routine){0});
    arrput(all->names, name);
    all->length = 0;
    for (int i = 0; i < TEMPORARIES; i++) {
        emit(all, IMMEDIATE(LW, T0 + i, RAM, 4 * i));
    }
    repeat(all, NOP, SETTLING);
    return &arrlast(all->routines);
}

static void end(batch *all) {
    repeat(all, NOP, SETTLING);
    for (int i = 0; i < TEMPORARIES; i++) {
        emit(all, IMMEDIATE(SW, T0 + i, RAM, 4 * (TEMPORARIES + i)));
    }
    emit(all, REGISTERS(JR, 0, R3000_RA, 0));
    emit(all, NOP);
}

static bool is_near(uint32_t found, uint32_t expected, double share) {
    return abs((int)found - (int)expected) <= share * expected;
}

// Frees the batch. Each count may be off by `share` of Mednafen's.
static void compare(batch *all, double share) {
    report log = {0};
    bytes input = {(uint8_t *)all->routines, arrlenu(all->routines) * sizeof(routine)}, output;
    emulator_job job = {.program = EMULATOR_PROGRAM("time_routines"),
                        .input = input.data,
                        .input_size = input.size};
    emulator_result result;
    interpreted_program program;
    if (!emulator_run(&job, &result, &log) ||
        !interpreted_load(job.program, input, &program, &log) ||
        !interpreted_run(&program, NULL, NULL, &output, &log)) {
        fail_msg("%s", log.error);
        return;
    }
    assert_int_equal(result.output_size, input.size);
    assert_int_equal(output.size, input.size);
    const routine *expected = result.output, *found = (const routine *)output.data;
    int wrong = 0;
    for (ptrdiff_t i = 0; i < arrlen(all->routines); i++) {
        bool same_data = memcmp(found[i].data, expected[i].data, sizeof found[i].data) == 0;
        if (!same_data || !is_near(found[i].cycles[0], expected[i].cycles[0], share) ||
            !is_near(found[i].cycles[1], expected[i].cycles[1], share)) {
            print_message("%s: %u then %u cycles, against %u then %u%s\n", all->names[i],
                          found[i].cycles[0], found[i].cycles[1], expected[i].cycles[0],
                          expected[i].cycles[1], same_data ? "" : "; the results differ");
            wrong++;
        }
    }
    r3000_destroy(program.cpu);
    emulator_result_free(&result);
    texts_free(all->names);
    arrfree(all->routines);
    assert_int_equal(wrong, 0);
}

typedef struct named_word {
    const char *name;
    uint32_t word;
} named_word;

// Whatever takes time, or waits for something that does.
static const named_word KINDS[] = {
    {"nop", NOP},
    {"read of t0", REGISTERS(ADDU, T2, T0, T3)},
    {"write of t0", IMMEDIATE(ORI, T0, T3, 1)},
    {"store of t0", IMMEDIATE(SW, T0, SCRATCHPAD, 4)},
    {"store to RAM", IMMEDIATE(SW, T3, RAM, 12)},
    {"load of t0", IMMEDIATE(LW, T0, RAM, 0)},
    {"load of t1", IMMEDIATE(LH, T1, RAM, 2)},
    {"load from the scratchpad", IMMEDIATE(LW, T1, SCRATCHPAD, 0)},
    {"lwc2", IMMEDIATE(LWC2, GTL_VXY0, RAM, 0)},
    {"lwc2 from the scratchpad", IMMEDIATE(LWC2, GTL_VXY0, SCRATCHPAD, 0)},
    {"swc2", IMMEDIATE(SWC2, GTL_VXY0, RAM, 16)},
    {"mfc2", GTE_MOVE(MFC, T0, GTL_VXY0)},
    {"mtc2", GTE_MOVE(MTC, T0, GTL_VXY0)},
    {"nclip", GTE(GTL_NCLIP)},
    {"mult", REGISTERS(MULT, 0, T2, T3)},
    {"mflo", REGISTERS(MFLO, T1, 0, 0)},
};

static void every_pair_of_kinds_at_every_distance(void **state) {
    for (size_t second = 0; second < COUNT_OF(KINDS); second++) {
        batch all = {0};
        for (size_t first = 0; first < COUNT_OF(KINDS); first++) {
            for (int gap = 0; gap <= MOST_GAP; gap++) {
                begin(&all, format_text("%s, %d between, %s", KINDS[first].name, gap,
                                        KINDS[second].name));
                emit(&all, KINDS[first].word);
                repeat(&all, NOP, gap);
                emit(&all, KINDS[second].word);
                end(&all);
            }
        }
        // How a move from the GTE meets a load's shadow is modelled only to within a few cycles.
        compare(&all, KINDS[second].word == GTE_MOVE(MFC, T0, GTL_VXY0) ? 0.05 : 0);
    }
}

static void every_gte_command(void **state) {
    const uint32_t commands[] = {GTL_RTPS, GTL_RTPT, GTL_NCLIP, GTL_AVSZ3, GTL_AVSZ4, GTL_NCS,
                                 GTL_NCT,  GTL_NCCS, GTL_NCCT,  GTL_NCDS,  GTL_NCDT,  GTL_CC,
                                 GTL_CDP,  GTL_DCPL, GTL_DPCS,  GTL_DPCT,  GTL_INTPL, GTL_SQR,
                                 GTL_OP,   GTL_GPF,  GTL_GPL,   GTL_MVMVA};
    batch all = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        begin(&all, format_text("command %07X", commands[i]));
        repeat(&all, GTE(commands[i]), 2);
        emit(&all, IMMEDIATE(SWC2, GTL_VXY0, SCRATCHPAD, 0));
        end(&all);
    }
    compare(&all, 0);
}

// Where a multiplication changes speed, and where a division has no true answer.
static const int32_t EDGES[] = {0,         1,         -1,       0x7FF,    0x800,
                                -0x800,    -0x801,    0xFFFFF,  0x100000, -0x100000,
                                -0x100001, INT32_MAX, INT32_MIN};

static void products_and_quotients_at_their_edges(void **state) {
    batch all = {0};
    for (unsigned op = MULT; op <= DIVU; op++) {
        for (size_t i = 0; i < COUNT_OF(EDGES) * COUNT_OF(EDGES); i++) {
            int32_t left = EDGES[i / COUNT_OF(EDGES)], right = EDGES[i % COUNT_OF(EDGES)];
            routine *made = begin(&all, format_text("operation %X on %d, %d", op, left, right));
            made->data[0] = (uint32_t)left;
            made->data[1] = (uint32_t)right;
            emit(&all, REGISTERS(op, 0, T0, T1));
            emit(&all, REGISTERS(MFLO, T2, 0, 0));
            emit(&all, REGISTERS(MFHI, T3, 0, 0));
            end(&all);
        }
    }
    compare(&all, 0);
}

#define ONE_OF(random, list) (list)[random_word(random) % COUNT_OF(list)]

// A branch skips the instruction after its delay slot.
static uint32_t random_instruction(random_state *random, bool may_branch) {
    static const uint8_t on_registers[] = {SLLV, SRLV, SRAV, ADDU, SUBU, AND,
                                           OR,   XOR,  NOR,  SLT,  SLTU};
    static const uint8_t shifts[] = {SLL, SRL, SRA}, products[] = {MULT, MULTU, DIV, DIVU};
    static const uint8_t on_constants[] = {ADDIU, SLTI, SLTIU, ANDI, ORI, XORI};
    static const uint8_t accesses[][2] = {{LB, 1}, {LBU, 1}, {LH, 2},  {LHU, 2},
                                          {LW, 4}, {LWL, 1}, {LWR, 1}, {SB, 1},
                                          {SH, 2}, {SW, 4},  {SWL, 1}, {SWR, 1}};
    uint32_t bits = random_word(random), constant = bits >> 16;
    uint32_t rd = T0 + bits % 8, rs = T0 + bits / 8 % 8, rt = T0 + bits / 64 % 8;
    const uint8_t *access = ONE_OF(random, accesses);
    switch (random_between(random, may_branch ? 0 : 2, 15)) {
    case 0:
        return IMMEDIATE(BEQ + constant % 4, constant % 4 < 2 ? rt : 0, rs, 2);
    case 1:
        return IMMEDIATE(BCONDZ, constant % 2, rs, 2);
    case 2:
        return REGISTERS(ONE_OF(random, shifts) | constant % 32 << 6, rd, 0, rt);
    case 3:
        return constant % 4 ? REGISTERS(constant & 4 ? MFHI : MFLO, rd, 0, 0)
                            : REGISTERS(ONE_OF(random, products), 0, rs, rt);
    case 4:
        return constant % 2 ? IMMEDIATE(LUI, rd, 0, constant)
                            : REGISTERS(constant & 2 ? MTHI : MTLO, 0, rs, 0);
    case 5:
    case 6:
    case 7:
        return IMMEDIATE(access[0], rd, RAM, constant % (4 * TEMPORARIES) / access[1] * access[1]);
    case 8:
    case 9:
    case 10:
        return IMMEDIATE(ONE_OF(random, on_constants), rd, rs, constant);
    default:
        return REGISTERS(ONE_OF(random, on_registers), rd, rs, rt);
    }
}

// With no regard for load delays, so that it shows which value each instruction sees.
static void random_code(void **state) {
    random_state random = {1};
    batch all = {0};
    for (int i = 0; i < 1000; i++) {
        routine *made = begin(&all, format_text("random routine %d", i));
        for (int j = 0; j < TEMPORARIES; j++) {
            made->data[j] = random_word(&random);
        }
        emit(&all, REGISTERS(MULTU, 0, T0, T1));
        for (int j = 0; j < RANDOM_WORDS; j++) {
            emit(&all, random_instruction(&random, j % 2));
        }
        end(&all);
    }
    compare(&all, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_kinds_at_every_distance),
        cmocka_unit_test(every_gte_command),
        cmocka_unit_test(products_and_quotients_at_their_edges),
        cmocka_unit_test(random_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
