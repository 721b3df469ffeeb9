#include "estimates.h"

bool tour_errors(const tour *route, estimate_errors *out, report *log) {
    ps1_renderer renderer;
    if (!ps1_renderer_open(&renderer, route->compiled.pack, log)) {
        return false;
    }
    cpu_counter counter = cpu_counter_for(&renderer);
    *out = (estimate_errors){0};
    bool counted = true;
    for (uint32_t i = 0; counted && i < route->job.count; i++) {
        const gtl_camera *camera = &route->job.cameras[i];
        const timed_frame *timed = &route->frames[i];
        frame_budget frame = {0};
        counted = budget_draw(&renderer, camera, &frame, log) &&
                  cpu_count(&counter, camera, &frame.cpu, log);
        out->cpu = fmax(out->cpu, fabs((double)frame.cpu.total / timed->cpu_cycles - 1));
        out->gpu = fmax(out->gpu, fabs(frame.gpu.total / timed->gpu_cycles - 1));
    }
    cpu_counter_free(&counter);
    ps1_renderer_close(&renderer);
    return counted;
}
