// Single models, each from the camera that the compiler gives it.
#include "emulator/emulator.h"
#include "groups.h"
#include "protocol.h"
#include "results.h"
#include "tour.h"

#define TORUS SOURCE_DIR "/examples/torus.obj"

enum { LEAST_MODEL_TRIANGLES = 300 };

// Of the real models.
static struct {
    double speedup, quad_loop_speedup, fog_cycles, default_cycles;
} worst = {INFINITY, INFINITY, 0, 0};

static pack_timings time_model(const char *path, bool matte) {
    report log = {0};
    tour *model = tour_of_still(path, &(scene_changes){.matte = matte}, &log);
    check(model, &log);
    pack_timings timings;
    run_program(EMULATOR_PROGRAM("time_pack"), model->compiled.pack, &timings, sizeof timings);
    // The quad loop keeps or drops both halves of a bent quad, so its count is only close.
    check((timings.drawn == timings.drawn_by_usual_loop &&
           fabs((double)timings.drawn_by_quad_loop / timings.drawn - 1) < 0.1) ||
              report_error(&log, "%s: the library drew %u triangles, and the usual loops %u and %u",
                           path, timings.drawn, timings.drawn_by_usual_loop,
                           timings.drawn_by_quad_loop),
          &log);
    tour_free(model);
    report_free(&log);
    return timings;
}

// Returns the cycles a triangle of its default export.
static double record_model(const char *name, const char *path, const pack_timings *matte) {
    double triangles = matte->triangles;
    double by_default = time_model(path, false).cycles / triangles;
    record(name, "_triangles", triangles);
    record(name, "_default_cycles", by_default);
    record(name, "_triangle_cycles", matte->cycles / triangles);
    record(name, "_cold_cycles", matte->cold_cycles / triangles);
    record(name, "_no_scratchpad_cycles", matte->cycles_without_scratchpad / triangles);
    record(name, "_fogged_cycles", matte->cycles_in_fog / triangles);
    record(name, "_usual_loop_cycles", matte->usual_loop_cycles / triangles);
    record(name, "_speedup", (double)matte->usual_loop_cycles / matte->cycles);
    record(name, "_quad_loop_cycles", matte->quad_loop_cycles / triangles);
    record(name, "_quad_loop_speedup", (double)matte->quad_loop_cycles / matte->cycles);
    return by_default;
}

static void record_real_model(const char *name, const char *path, const pack_timings *matte) {
    double cycles = matte->cycles;
    worst.default_cycles = fmax(worst.default_cycles, record_model(name, path, matte));
    worst.speedup = fmin(worst.speedup, matte->usual_loop_cycles / cycles);
    worst.quad_loop_speedup = fmin(worst.quad_loop_speedup, matte->quad_loop_cycles / cycles);
    worst.fog_cycles = fmax(worst.fog_cycles, (double)matte->cycles_in_fog / matte->triangles);
}

static void time_real_model(const char *name, const char *path) {
    pack_timings matte = time_model(path, true);
    if (matte.triangles >= LEAST_MODEL_TRIANGLES) {
        record_real_model(name, path, &matte);
    }
}

void measure_models(void) {
    pack_timings torus = time_model(TORUS, true);
    record("", "vertex_cycles", (double)torus.vertex_pass_cycles / torus.vertices);
    record("", "torus_vertices_projected", torus.vertices);
    record("", "torus_triangles_drawn", torus.drawn);
    record_model("torus", TORUS, &torus);
    visit_test_models("models", time_real_model);
    if (isfinite(worst.speedup)) {
        record("", "worst_model_speedup", worst.speedup);
        record("", "worst_quad_loop_speedup", worst.quad_loop_speedup);
        record("", "worst_fog_triangle_cycles", worst.fog_cycles);
        record("", "worst_default_triangle_cycles", worst.default_cycles);
    }
}
