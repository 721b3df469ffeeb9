// Times the batch calls beside single commands, a loop that only moves the bytes, and any peers;
// then a frame in each pipeline.
#include <err.h>
#include <getopt.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/memory.h"
#include "contenders.h"
#include "frames.h"
#include "workload.h"

enum { MOST_PEERS = 8, MOST_CONTENDERS = MOST_PEERS + GTL_SIMD_COUNT + 2, STATUS_USAGE = 2 };

static const struct call {
    const char *name;
    batch_call *function;
} calls[] = {
    {"gtl_project_lit_batch", gtl_project_lit_batch},
    {"gtl_project_fogged_batch", gtl_project_fogged_batch},
    {"gtl_project_batch", gtl_project_batch},
    {"gtl_light_batch", gtl_light_batch},
    {"gtl_surface_light_batch, one highlight", light_with_one_highlight},
    {"gtl_surface_light_batch, three highlights", light_with_three_highlights},
};

// The first two are a mesh's clusters. A round is timed whole, and makes `repeats` calls.
static const struct size {
    size_t vertices;
    int repeats, rounds;
} sizes[] = {{6, 500, 200}, {45, 100, 200}, {4096, 2, 400}, {4000000, 1, 9}};

typedef struct entry {
    contender who;
    double nanoseconds[COUNT_OF(calls)][COUNT_OF(sizes)]; // a vertex
} entry;

static entry entries[MOST_CONTENDERS];
static size_t entry_count;

#define FOR_EACH_ENTRY(e, call)                                                                    \
    for (entry * (e) = entries; (e) < entries + entry_count; (e)++)                                \
        if (has_call(&(e)->who, calls[call].function))

static double now_in_nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static uint64_t results_of(contender *who, size_t call, const gtl_vertex_batch *batch) {
    clear_results(batch);
    run_call(who, calls[call].function, batch);
    return hash_results(batch);
}

static void check_results(size_t call, const gtl_vertex_batch *batch) {
    contender scalar = batch_calls(GTL_SIMD_SCALAR);
    uint64_t expected = results_of(&scalar, call, batch);
    FOR_EACH_ENTRY(e, call) {
        if (e->who.computes && results_of(&e->who, call, batch) != expected) {
            errx(EXIT_FAILURE, "%s differs from the scalar GTE in %s over %zu vertices",
                 e->who.name, calls[call].name, batch->count);
        }
    }
}

// Contenders take turns and keep their best round, so that other load does not skew the ratios.
static void measure(size_t call, size_t size, const gtl_vertex_batch *batch) {
    for (int round = 0; round < sizes[size].rounds; round++) {
        FOR_EACH_ENTRY(e, call) {
            double start = now_in_nanoseconds();
            for (int repeat = 0; repeat < sizes[size].repeats; repeat++) {
                run_call(&e->who, calls[call].function, batch);
            }
            double each =
                (now_in_nanoseconds() - start) / sizes[size].repeats / (double)batch->count;
            e->nanoseconds[call][size] = round ? fmin(each, e->nanoseconds[call][size]) : each;
        }
    }
}

static void print_tables(const entry *first_peer) {
    for (size_t call = 0; call < COUNT_OF(calls); call++) {
        const entry *base = first_peer && call == 0 ? first_peer : &entries[2];
        printf("%s%s: ns a vertex (times as fast as %s)\n%-20s", call ? "\n" : "", calls[call].name,
               base->who.name, "vertices");
        for (size_t size = 0; size < COUNT_OF(sizes); size++) {
            printf("%16zu", sizes[size].vertices);
        }
        putchar('\n');
        FOR_EACH_ENTRY(e, call) {
            printf("%-20s", e->who.name);
            for (size_t size = 0; size < COUNT_OF(sizes); size++) {
                double time = e->nanoseconds[call][size];
                printf("%8.2f (%5.2f)", time, base->nanoseconds[call][size] / time);
            }
            putchar('\n');
        }
    }
}

static void print_frames(const frame_times *frames) {
    printf("\nA 320x240 frame of Suzanne: ms (times as fast as pixel)\n"
           "%-20s%8.2f (%5.2f)\n%-20s%8.2f on %s\n",
           "ps1", frames->ps1 / 1e6, frames->pixel / frames->ps1, "pixel", frames->pixel / 1e6,
           frames->driver);
}

static void print_json(const frame_times *frames) {
    json_t *rows = json_array();
    for (size_t call = 0; call < COUNT_OF(calls); call++) {
        FOR_EACH_ENTRY(e, call) {
            for (size_t size = 0; size < COUNT_OF(sizes); size++) {
                json_array_append_new(rows, json_pack("{ss ss si sf}", "call", calls[call].name,
                                                      "contender", e->who.name, "vertices",
                                                      (int)sizes[size].vertices, "ns_per_vertex",
                                                      e->nanoseconds[call][size]));
            }
        }
    }
    if (frames) {
        json_array_append_new(rows, json_pack("{ss ss sf}", "call", "frame", "contender", "ps1",
                                              "ms_per_frame", frames->ps1 / 1e6));
        json_array_append_new(rows, json_pack("{ss ss sf ss}", "call", "frame", "contender",
                                              "pixel", "ms_per_frame", frames->pixel / 1e6,
                                              "driver", frames->driver));
    }
    json_dumpf(rows, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    putchar('\n');
    json_decref(rows);
}

static int usage(FILE *stream, int status) {
    fputs("usage: scripts/bench host [--peer FILE.so]... [--json]\n", stream);
    return status;
}

int main(int argc, char **argv) {
    entries[entry_count++].who = byte_mover();
    entries[entry_count++].who = single_commands();
    for (gtl_simd simd = GTL_SIMD_SCALAR; simd < GTL_SIMD_COUNT; simd++) {
        if (gtl_simd_available(simd)) {
            entries[entry_count++].who = batch_calls(simd);
        }
    }

    const size_t own_count = entry_count;
    const struct option options[] = {{"peer", required_argument, NULL, 'p'},
                                     {"json", no_argument, NULL, 'j'},
                                     {"help", no_argument, NULL, 'h'},
                                     {0}};
    bool json = false;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'p') {
            if (entry_count == own_count + MOST_PEERS) {
                errx(STATUS_USAGE, "at most %d peers can be timed in one run", MOST_PEERS);
            }
            entries[entry_count++].who = load_peer(optarg);
        } else if (option == 'j') {
            json = true;
        } else {
            return option == 'h' ? usage(stdout, EXIT_SUCCESS) : usage(stderr, STATUS_USAGE);
        }
    }
    if (optind < argc) {
        return usage(stderr, STATUS_USAGE);
    }

    static gtl_vertex_batch batch;
    batch = make_vertices(sizes[COUNT_OF(sizes) - 1].vertices);
    for (size_t call = 0; call < COUNT_OF(calls); call++) {
        for (size_t size = 0; size < COUNT_OF(sizes); size++) {
            batch.count = sizes[size].vertices;
            check_results(call, &batch);
            measure(call, size, &batch);
        }
    }
    frame_times frames;
    bool has_frames = time_frames(now_in_nanoseconds, &frames);
    if (json) {
        print_json(has_frames ? &frames : NULL);
    } else {
        print_tables(entry_count > own_count ? &entries[own_count] : NULL);
        if (has_frames) {
            print_frames(&frames);
        }
    }
    return EXIT_SUCCESS;
}
