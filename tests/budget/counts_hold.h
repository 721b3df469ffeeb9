#ifndef TESTS_BUDGET_COUNTS_HOLD_H
#define TESTS_BUDGET_COUNTS_HOLD_H

#include "estimates.h"
#include "support/support.h"

// From every sixth camera of a spiral round the scene, the CPU's count is within 3% of Mednafen's.
static inline void assert_counts_hold(const char *path) {
    report log = {0};
    tour *route = tour_round(path, &log);
    assert_non_null(route);
    route->job.count /= 6;
    for (size_t i = 0; i < route->job.count; i++) {
        route->job.cameras[i] = route->job.cameras[6 * i + 5];
    }
    estimate_errors errors = {0};
    if (!tour_time(route, &log) || !tour_errors(route, &errors, &log)) {
        fail_msg("%s: %s", path, log.error);
    }
    assert_near(errors.cpu, 0, 0.03);
    tour_free(route);
    report_free(&log);
}

#endif
