#include "estimates.h"

#include <stdlib.h>

frame_budget *tour_budgets(const tour *route, report *log) {
    ps1_renderer renderer;
    if (!ps1_renderer_open(&renderer, route->compiled.pack, log)) {
        return NULL;
    }
    frame_budget *budgets = ALLOCATE(frame_budget, route->job.count);
    for (uint32_t i = 0; budgets && i < route->job.count; i++) {
        if (!budget_draw(&renderer, &route->job.cameras[i], &budgets[i], log)) {
            free(budgets);
            budgets = NULL;
        }
    }
    ps1_renderer_close(&renderer);
    return budgets;
}

bool tour_errors(const tour *route, estimate_errors *out, report *log) {
    frame_budget *budgets = tour_budgets(route, log);
    if (!budgets) {
        return false;
    }
    *out = (estimate_errors){0};
    for (uint32_t i = 0; i < route->job.count; i++) {
        out->cpu = fmax(out->cpu, fabs(budgets[i].cpu_cycles / route->frames[i].cpu_cycles - 1));
        out->gpu = fmax(out->gpu, fabs(budgets[i].gpu_cycles / route->frames[i].gpu_cycles - 1));
    }
    free(budgets);
    return true;
}
