// Counts the console's cycles in Mednafen.
#include <ftw.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emulator/emulator.h"
#include "estimates.h"
#include "fit.h"
#include "protocol.h"
#include "walk.h"

enum { LEAST_MODEL_TRIANGLES = 300 };

static json_t *results;
static double worst_speedup = INFINITY;

static void check(bool done, const report *log) {
    if (!done) {
        fprintf(stderr, "%s\n", log->error);
        exit(EXIT_FAILURE);
    }
}

static void run_program(const char *program, bytes input, void *output, size_t size) {
    report log = {0};
    emulator_result result;
    emulator_job job = {.program = program, .input = input.data, .input_size = input.size};
    check(emulator_run(&job, &result, &log), &log);
    check(result.output_size == size || report_error(&log, "%s gave no results", program), &log);
    memcpy(output, result.output, size);
    emulator_result_free(&result);
}

static void record(const char *prefix, const char *key, double value) {
    char *name = format_text("%s%s", prefix, key);
    json_object_set_new(results, name, json_real(round(value * 100) / 100));
    free(name);
}

static pack_timings time_model(const char *path) {
    report log = {0};
    scene world;
    compiled_scene compiled;
    check(compile_file(path, true, &world, &compiled, &log), &log);
    pack_timings timings;
    run_program(EMULATOR_PROGRAM("time_pack"), compiled.pack, &timings, sizeof timings);
    check(timings.drawn == timings.drawn_by_usual_loop ||
              report_error(&log, "%s: the library drew %u triangles, and the usual loop %u", path,
                           timings.drawn, timings.drawn_by_usual_loop),
          &log);
    compiled_scene_free(&compiled);
    scene_free(&world);
    report_free(&log);
    return timings;
}

static double record_model(const char *name, pack_timings timings) {
    double triangles = timings.triangles;
    double speedup = (double)timings.usual_loop_cycles / timings.cycles;
    record(name, "_triangle_cycles", timings.cycles / triangles);
    record(name, "_cold_cycles", timings.cold_cycles / triangles);
    record(name, "_no_scratchpad_cycles", timings.cycles_without_scratchpad / triangles);
    record(name, "_fogged_cycles", timings.cycles_in_fog / triangles);
    record(name, "_usual_loop_cycles", timings.usual_loop_cycles / triangles);
    record(name, "_speedup", speedup);
    return speedup;
}

static void record_errors(const char *name, const tour *route, report *log) {
    estimate_errors errors;
    check(tour_errors(route, &errors, log), log);
    record(name, "_cpu_estimate_error_percent", 100 * errors.cpu);
    record(name, "_gpu_estimate_error_percent", 100 * errors.gpu);
}

static void check_estimates(const char *name, const char *path) {
    report log = {0};
    tour *route = tour_round(path, &log);
    check(route && tour_time(route, &log), &log);
    record_errors(name, route, &log);
    tour_free(route);
    report_free(&log);
}

static int visit_file(const char *path, const struct stat *info, int type, struct FTW *place) {
    static const char *const extensions[] = {".gltf", ".glb", ".obj", ".fbx", ".ply"};
    (void)info, (void)type;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) {
            pack_timings timings = time_model(path);
            if (timings.triangles >= LEAST_MODEL_TRIANGLES) {
                const char *file = path + place->base;
                char *name = format_text("%.*s", (int)strcspn(file, "."), file);
                worst_speedup = fmin(worst_speedup, record_model(name, timings));
                check_estimates(name, path);
                free(name);
            }
        }
    }
    return 0;
}

static void time_shared_models(void) {
    const char *data = getenv("GTELIGHT_TEST_DATA");
    char *folder = format_text("%s/models", data && *data ? data : SOURCE_DIR "/../shared/data");
    if (nftw(folder, visit_file, 8, 0) == 0 && isfinite(worst_speedup)) {
        record("", "worst_model_speedup", worst_speedup);
    } else {
        fputs("No models were timed: GTELIGHT_TEST_DATA names their folder.\n", stderr);
    }
    free(folder);
}

static void time_level(void) {
    report log = {0};
    tour *walk = tour_of_level(LOOKING_AHEAD, &log);
    check(walk && tour_time(walk, &log), &log);
    double count = walk->job.count, cpu = 0, gpu = 0, vblanks = 0, triangles = 0;
    double worst_cpu = 0, worst_gpu = 0, worst_vblanks = 0, fewest_triangles = INFINITY;
    for (const timed_frame *frame = walk->frames; frame < walk->frames + walk->job.count; frame++) {
        cpu += frame->cpu_cycles;
        gpu += frame->gpu_cycles;
        vblanks += frame->vblanks;
        triangles += triangles_on_screen(&frame->stats);
        worst_cpu = fmax(worst_cpu, frame->cpu_cycles);
        worst_gpu = fmax(worst_gpu, frame->gpu_cycles);
        worst_vblanks = fmax(worst_vblanks, frame->vblanks);
        fewest_triangles = fmin(fewest_triangles, triangles_on_screen(&frame->stats));
    }
    record("level", "_worst_cpu_cycles", worst_cpu);
    record("level", "_mean_cpu_cycles", round(cpu / count));
    record("level", "_worst_gpu_cycles", worst_gpu);
    record("level", "_mean_gpu_cycles", round(gpu / count));
    record("level", "_worst_vblanks", worst_vblanks);
    record("level", "_mean_vblanks", vblanks / count);
    record("level", "_fewest_triangles", fewest_triangles);
    record("level", "_mean_triangles", round(triangles / count));
    record_errors("level", walk, &log);
    tour_free(walk);
    report_free(&log);
}

// False if the arguments name no such mode.
static bool run_mode(int argc, char **argv) {
    report log = {0};
    if (argc == 2 && strcmp(argv[1], "--walk") == 0) {
        check(walk_list(&log), &log);
    } else if (argc == 2 && strcmp(argv[1], "--fit") == 0) {
        check(fit_costs(&log), &log);
    } else if (argc == 4 && strcmp(argv[1], "--save-frame") == 0) {
        check(walk_save(argv[2], argv[3], &log), &log);
    } else {
        return false;
    }
    report_free(&log);
    return true;
}

int main(int argc, char **argv) {
    if (run_mode(argc, argv)) {
        return 0;
    }
    bool as_json = argc == 2 && strcmp(argv[1], "--json") == 0;
    if (argc > 1 + as_json) {
        fputs("usage: scripts/bench console [--json | --walk | --fit | --save-frame N FOLDER]\n",
              stderr);
        return 2;
    }
    results = json_object();
    call_timings calls;
    run_program(EMULATOR_PROGRAM("time_calls"), (bytes){0}, &calls, sizeof calls);
#define RECORD_CALL(name) record("", #name, calls.name / (double)BENCH_REPEATS);
    BENCH_CALLS(RECORD_CALL)
    surface_timings surfaces;
    run_program(EMULATOR_PROGRAM("time_surfaces"), (bytes){0}, &surfaces, sizeof surfaces);
#define RECORD_SURFACE(name) record("", #name, surfaces.name / (double)BENCH_REPEATS);
    BENCH_SURFACES(RECORD_SURFACE)

    pack_timings torus = time_model(SOURCE_DIR "/examples/torus.obj");
    record("", "vertex_cycles", (double)torus.vertex_pass_cycles / torus.vertices);
    record("", "torus_vertices_projected", torus.vertices);
    record("", "torus_triangles_drawn", torus.drawn);
    record_model("torus", torus);
    time_shared_models();
    check_estimates("torus", SOURCE_DIR "/examples/torus.obj");
    check_estimates("still_life", SOURCE_DIR "/examples/still-life/scene.yaml");
    check_estimates("lesson", SOURCE_DIR "/examples/blinn-phong/scene.yaml");
    time_level();

    const char *key;
    json_t *value;
    if (as_json) {
        json_dumpf(results, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(8));
        putchar('\n');
    } else {
        json_object_foreach (results, key, value) {
            printf("%-50s %11.2f\n", key, json_real_value(value));
        }
    }
    json_decref(results);
    return 0;
}
