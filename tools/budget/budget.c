#include "budget/budget.h"

#include "export/player_image.h"

static const double COSTS[WORK_KINDS] = {
#include "budget/costs.inc"
};

static double cycles_of(const frame_work *work, work_kind first, work_kind end) {
    double cycles = 0;
    for (work_kind kind = first; kind < end; kind++) {
        cycles += work->counts[kind] * COSTS[kind];
    }
    return cycles;
}

bool budget_draw(ps1_renderer *renderer, const gtl_camera *camera, frame_budget *out, report *log) {
    *out = (frame_budget){0};
    if (!count_cpu_work(renderer, camera, &out->work, log)) {
        return false;
    }
    const gtl_draw_list *list = &renderer->list;
    count_gpu_work(list, renderer->pack.scene->viewport, &out->work);
    out->stats = list->stats;
    out->packet_bytes = (size_t)(list->next - list->packets) * sizeof(uint32_t);
    out->cpu_cycles = cycles_of(&out->work, CPU_FRAMES, GPU_FRAMES);
    out->gpu_cycles = cycles_of(&out->work, GPU_FRAMES, WORK_KINDS);
    return true;
}

ram_use budget_ram(ps1_renderer *renderer) {
    bytes player;
    report ignored = {0}; // a build without a player can still count the rest
    player_image(&player, &ignored);
    report_free(&ignored);
    return ram_used_by_player(player, renderer);
}
