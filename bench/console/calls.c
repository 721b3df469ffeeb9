// The library's calls, each timed in a loop.
#include "emulator/emulator.h"
#include "groups.h"
#include "protocol.h"
#include "results.h"
#include "tour.h"

void measure_calls(void) {
    call_timings calls;
    run_program(EMULATOR_PROGRAM("time_calls"), (bytes){0}, &calls, sizeof calls);
#define RECORD_CALL(name) record("", #name, calls.name / (double)BENCH_REPEATS);
    BENCH_CALLS(RECORD_CALL)
    surface_timings surfaces;
    run_program(EMULATOR_PROGRAM("time_surfaces"), (bytes){0}, &surfaces, sizeof surfaces);
#define RECORD_SURFACE(name) record("", #name, surfaces.name / (double)BENCH_REPEATS);
    BENCH_SURFACES(RECORD_SURFACE)
}

// A frame that left out work would only look fast.
static double cycles_a_box(const char *what, timed_boxes frame, uint32_t triangles) {
    report log = {0};
    check(frame.triangles == triangles ||
              report_error(&log, "%s: %u triangles, where %u were expected", what, frame.triangles,
                           triangles),
          &log);
    return frame.cycles / (double)BENCH_BOXES;
}

void measure_small_objects(void) {
    report log = {0};
    tour *box = tour_of_still(BOX_MODEL, &(scene_changes){.units_per_metre = 1024}, &log);
    check(box, &log);
    box_timings timings;
    run_program(EMULATOR_PROGRAM("time_boxes"), box->compiled.pack, &timings, sizeof timings);
    check(timings.lit.checksum != timings.plain.checksum ||
              report_error(&log, "the point light changed no box"),
          &log);
    uint32_t drawn = timings.usual_loop.triangles;
    double plain = cycles_a_box("boxes", timings.plain, drawn);
    record("", "small_object_cycles", plain);
    record("", "culled_object_cycles", cycles_a_box("boxes out of view", timings.culled, 0));
    record("", "instance_cycles", cycles_a_box("instances", timings.instances, drawn));
    record("", "lamp_object_cycles", cycles_a_box("lit boxes", timings.lit, drawn) - plain);
    record("", "small_object_usual_loop_cycles", timings.usual_loop.cycles / (double)BENCH_BOXES);
    record("", "small_object_quad_loop_cycles", timings.quad_loop.cycles / (double)BENCH_BOXES);
    tour_free(box);
    report_free(&log);
}
