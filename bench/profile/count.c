// Runs console code in the interpreter, and prints what each instruction cost, for report.py.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "budget/cpu_count.h"
#include "emulator/interpreted.h"
#include "ps1/registers.h"

enum { WORDS = PS1_RAM_SIZE / 4, DEEPEST_CALLS = 256 };

typedef struct counts {
    uint64_t runs, cycles, misses;
    uint64_t calls, cycles_in_calls; // of the calls that arrived here, callees included
} counts;

typedef struct open_call {
    uint32_t entry, return_address;
    uint64_t start;
} open_call;

typedef struct profile {
    const r3000 *cpu;
    counts words[WORDS];
    open_call calls[DEEPEST_CALLS];
    int depth;
    uint64_t misses;

    // With `within`, only that function's calls count: all, or the one numbered `chosen` from 1.
    uint32_t within;
    long chosen, seen;
    int within_depth; // of the call that is being counted, or 0
} profile;

static counts *counts_at(profile *all, uint32_t address) {
    return &all->words[address / 4 % WORDS];
}

// A call is a jump after whose delay slot RA holds the address that follows.
static void follow_calls(profile *all, uint32_t address, bool counting) {
    const r3000 *cpu = all->cpu;
    if (all->depth && cpu->pc == all->calls[all->depth - 1].return_address) {
        const open_call *call = &all->calls[--all->depth];
        counts_at(all, call->entry)->calls += counting;
        counts_at(all, call->entry)->cycles_in_calls +=
            counting ? cpu->clock.cycles - call->start : 0;
        all->within_depth = all->depth < all->within_depth ? 0 : all->within_depth;
    } else if (cpu->registers[R3000_RA] == address + 4 && cpu->pc != address + 4 &&
               all->depth < DEEPEST_CALLS) {
        all->calls[all->depth++] = (open_call){cpu->pc, address + 4, cpu->clock.cycles};
    }
    if (cpu->pc == all->within && !all->within_depth &&
        (++all->seen == all->chosen || !all->chosen)) {
        all->within_depth = all->depth;
    }
}

static void count(void *watcher, uint32_t address, unsigned cycles) {
    profile *all = watcher;
    bool counting = !all->within || all->within_depth;
    if (counting) {
        counts *word = counts_at(all, address);
        word->runs++;
        word->cycles += cycles;
        word->misses += all->cpu->clock.cache_misses - all->misses;
    }
    all->misses = all->cpu->clock.cache_misses;
    follow_calls(all, address, counting);
}

static bool count_frame(bytes pack, profile *all, report *log) {
    ps1_renderer renderer;
    if (!ps1_renderer_open(&renderer, pack, log)) {
        return false;
    }
    player_run run;
    bool done = player_run_open(&run, &renderer.pack,
                                renderer.memory_words - renderer.pack.scene->slot_count, log);
    if (done) {
        all->cpu = run.cpu;
        all->misses = run.cpu->clock.cache_misses;
        done = player_run_frame(&run, &renderer.pack.scene->camera, MOST_COUNTED_CYCLES, count, all,
                                log);
        player_run_close(&run);
    }
    ps1_renderer_close(&renderer);
    return done;
}

static bool count_program(const char *path, bytes input, profile *all, report *log) {
    interpreted_program program;
    if (!interpreted_load(path, input, &program, log)) {
        return false;
    }
    all->cpu = program.cpu;
    bool done = interpreted_run(&program, count, all, &(bytes){0}, log);
    r3000_destroy(program.cpu);
    return done;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: bench_profile PROGRAM.exe|player INPUT|none WITHIN_ADDRESS CALL\n", stderr);
        return 2;
    }
    static profile all;
    all.within = (uint32_t)strtoul(argv[3], NULL, 0);
    all.chosen = strtol(argv[4], NULL, 0);
    report log = {0};
    bytes input = {0};
    bool done = (!strcmp(argv[2], "none") || file_read(argv[2], INT32_MAX, &input, &log)) &&
                (strcmp(argv[1], "player") ? count_program(argv[1], input, &all, &log)
                                           : count_frame(input, &all, &log));
    for (const counts *word = all.words; done && word < all.words + WORDS; word++) {
        if (word->runs) {
            printf("%" PRIu32 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
                   R3000_RAM_ADDRESS + 4 * (uint32_t)(word - all.words), word->runs, word->cycles,
                   word->misses, word->calls, word->cycles_in_calls);
        }
    }
    report_print(&log);
    report_free(&log);
    free(input.data);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
