#include "console/workload/workload.h"

void run_workload(const workload_job *job) {
#define WORKLOAD_FUNCTION(name) work_##name,
    static void (*const functions[])(workload *) = {WORKLOADS(WORKLOAD_FUNCTION)};
    workload work = {.job = job};
    for (work.turn = job->first_turn; work.turn < job->first_turn + job->turn_count; work.turn++) {
        work.random.counter = job->id << 24 | work.turn;
        work.random.counter = random_word(&work.random);
        gtl_gte_init(&work.gte);
        functions[job->id](&work);
#if GTL_CONSOLE
        record_word(&work, "", spoiled_registers);
#else
        record_word(&work, "the mask of registers that a call did not preserve", 0);
#endif
    }
}

void record_bytes(const workload *work, const char *what, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word = 0;
        for (size_t i = 0; i < 4 && at + i < size; i++) {
            word |= (uint32_t)((const uint8_t *)bytes)[at + i] << 8 * i;
        }
        record_word(work, what, word);
    }
}

int32_t random_signed(workload *work, int bits) {
    uint32_t choice = random_word(&work->random), word = random_word(&work->random);
    if (choice % 8 == 0) {
        int32_t most = (int32_t)((1u << (bits - 1)) - 1);
        return word % 4 == 0 ? most : word % 4 == 1 ? -most - 1 : (int32_t)(word >> 8) % 3 - 1;
    }
    return (int32_t)word >> (32 - bits + choice / 8 % (bits / 2));
}

gtl_vec3 random_vector(workload *work, int bits) {
    return (gtl_vec3){random_signed(work, bits), random_signed(work, bits),
                      random_signed(work, bits), random_signed(work, 16)};
}

gtl_mat3 random_matrix(workload *work) {
    gtl_mat3 matrix = random_rotation(&work->random);
    for (int i = 0; work->turn % 2 && i < 9; i++) {
        matrix.m[i / 3][i % 3] = random_signed(work, 16);
    }
    return matrix;
}

void load_noise(workload *work) {
    gtl_gte_state state;
    for (int reg = 0; reg < 64; reg++) {
        state.registers[reg] = random_signed(work, 32);
    }
    GUARDED(gtl_gte_restore)(&work->gte, &state);
}

void load_random_registers(workload *work) {
    load_noise(work);
    if (work->turn % 2 == 0) {
        stage *set = random_stage_in_view(&work->random, 0);
        REQUIRE(prepare_stage(set) == GTL_OK);
        RECORD(GUARDED(gtl_view_load)(&work->gte, &set->view, &set->transform));
    }
}

void record_control_registers(workload *work) {
    gtl_gte_state state;
    GUARDED(gtl_gte_save)(&work->gte, &state);
    for (int reg = GTL_RT; reg < GTL_FLAG; reg++) {
        RECORD(state.registers[reg]);
    }
}

void require_control_registers(workload *work, const gtl_gte_state *before) {
    gtl_gte_state after;
    gtl_gte_save(&work->gte, &after);
    bool control_registers_kept = true;
    for (int reg = GTL_RT; reg < GTL_FLAG; reg++) {
        control_registers_kept &= after.registers[reg] == before->registers[reg];
    }
    REQUIRE(control_registers_kept);
}
