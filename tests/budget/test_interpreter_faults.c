// Whatever the interpreter runs, it stays within its own memory.
#include "ps1/executable.h"
#include "r3000/r3000.h"
#include "support/support.h"

enum { RAM_BYTES = 0x11000 };

static r3000 *create_with_code(uint32_t **code) {
    ps1_executable_header header[PS1_SECTOR_BYTES / sizeof(ps1_executable_header) + 1] = {
        {.entry = PS1_LOAD_ADDRESS, .load_address = PS1_LOAD_ADDRESS}};
    r3000 *cpu = r3000_create((bytes){(uint8_t *)header, PS1_SECTOR_BYTES}, RAM_BYTES);
    *code = r3000_ram_at(cpu, PS1_LOAD_ADDRESS);
    return cpu;
}

static void a_fault_names_its_cause_and_place(void **state) {
    const uint32_t end = R3000_RAM_ADDRESS + RAM_BYTES;
    const struct {
        uint32_t word, a0, place;
        const char *cause;
    } cases[] = {
        {0x8C820000, end, PS1_LOAD_ADDRESS, "outside memory"},        // lw v0, 0(a0)
        {0x8C820000, end - 2, PS1_LOAD_ADDRESS, "misaligned"},        // the same
        {0xAC820000, 0x1F800400, PS1_LOAD_ADDRESS, "outside memory"}, // sw v0, 0(a0)
        {0xAC820000, 0x1F801810, PS1_LOAD_ADDRESS, "outside memory"}, // with no devices
        {0x00841020, INT32_MAX, PS1_LOAD_ADDRESS, "overflow"},        // add v0, a0, a0
        {0x0000000D, 0, PS1_LOAD_ADDRESS, "trap"},                    // break
        {0x00800008, end, end, "out of RAM"},                         // jr a0
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t *code;
        r3000 *cpu = create_with_code(&code);
        code[0] = cases[i].word;
        cpu->registers[R3000_A0] = cases[i].a0;
        assert_false(r3000_step(cpu) && r3000_step(cpu) && r3000_step(cpu));
        assert_contains(cpu->fault, cases[i].cause);
        assert_int_equal(cpu->pc, cases[i].place);
        r3000_destroy(cpu);
    }
}

// For the sanitizers, with addresses about the ends of RAM and of the scratchpad.
static void random_words_run_or_fault(void **state) {
    const uint32_t ends[] = {0, RAM_BYTES, 0x1F800000, 0x1F800400, INT32_MAX};
    random_state random = {1};
    uint32_t *code;
    r3000 *cpu = create_with_code(&code);
    for (int i = 0; i < 200000; i++) {
        code[0] = random_word(&random) & (i % 2 ? UINT32_MAX : 0xFFFF0007);
        cpu->registers[random_between(&random, 1, 31)] =
            ends[random_word(&random) % COUNT_OF(ends)] + (uint32_t)random_between(&random, -8, 8);
        r3000_jump(cpu, PS1_LOAD_ADDRESS);
        bool ran = r3000_step(cpu);
        assert_int_equal(cpu->pc, PS1_LOAD_ADDRESS + (ran ? 4 : 0));
        assert_int_equal(cpu->registers[0], 0);
    }
    r3000_destroy(cpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_names_its_cause_and_place),
        cmocka_unit_test(random_words_run_or_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
