#include "fit.h"

#include <stdio.h>
#include <stdlib.h>

#include "estimates.h"

enum { SWEEPS = 200000 };

#define LEVEL_WEIGHT 0.5 // of each of its many frames, against one of another scene

static const char *const SCENES[] = {
    SOURCE_DIR "/examples/torus.obj",
    SOURCE_DIR "/examples/still-life/scene.yaml",
    SOURCE_DIR "/examples/still-life/knot.obj",
    SOURCE_DIR "/examples/still-life/vase.obj",
    SOURCE_DIR "/examples/blinn-phong/scene.yaml",
    SOURCE_DIR "/examples/03-fogged-corridor/corridor.obj",
    SOURCE_DIR "/examples/04-figure/figure.yaml",
    SOURCE_DIR "/examples/05-two-packs/planet.obj",
    SOURCE_DIR "/examples/level/crystals.obj",
    SOURCE_DIR "/examples/level/walls.obj",
    SOURCE_DIR "/bench/console/scenes/boulders.yaml",
    SOURCE_DIR "/bench/console/scenes/gems.yaml",
    SOURCE_DIR "/bench/console/scenes/ribs.yaml",
    SOURCE_DIR "/bench/console/scenes/planets.yaml",
    SOURCE_DIR "/bench/console/scenes/rings.yaml",
    SOURCE_DIR "/bench/console/scenes/shiny_planets.yaml",
    SOURCE_DIR "/bench/console/scenes/shiny_boulders.yaml",
    SOURCE_DIR "/bench/console/scenes/folded_gems.yaml",
    SOURCE_DIR "/tests/export/fogged.yaml",
    SOURCE_DIR "/tests/export/torch.yaml",
    SOURCE_DIR "/tests/export/shiny.yaml",
    SOURCE_DIR "/tests/export/shiny_lights.yaml",
};

// The normal equations: products times costs equals sums. The CPU's and the GPU's do not mix.
typedef struct equations {
    double products[WORK_KINDS][WORK_KINDS];
    double sums[WORK_KINDS];
} equations;

// Divided through by the cycles, so that the errors that count are relative ones.
static void add_frame(equations *system, const frame_work *work, work_kind first, work_kind end,
                      double cycles, double weight) {
    for (work_kind i = first; i < end; i++) {
        system->sums[i] += weight * work->counts[i] / cycles;
        for (work_kind j = first; j < end; j++) {
            system->products[i][j] +=
                weight * work->counts[i] * work->counts[j] / (cycles * cycles);
        }
    }
}

// Frees the tour, which is null after a failure.
static bool add_tour(equations *system, tour *route, double weight, report *log) {
    if (!route) {
        return false;
    }
    frame_budget *budgets = tour_time(route, log) ? tour_budgets(route, log) : NULL;
    bool added = budgets;
    for (uint32_t i = 0; added && i < route->job.count; i++) {
        add_frame(system, &budgets[i].work, CPU_FRAMES, GPU_FRAMES, route->frames[i].cpu_cycles,
                  weight);
        add_frame(system, &budgets[i].work, GPU_FRAMES, WORK_KINDS, route->frames[i].gpu_cycles,
                  weight);
    }
    free(budgets);
    tour_free(route);
    return added;
}

// One cost at a time, and none below zero: a negative one could make nonsense of other scenes.
static void solve(const equations *system, double costs[WORK_KINDS]) {
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int i = 0; i < WORK_KINDS; i++) {
            double rest = system->sums[i];
            for (int j = 0; j < WORK_KINDS; j++) {
                rest -= system->products[i][j] * costs[j];
            }
            costs[i] = system->sums[i] > 0 ? fmax(costs[i] + rest / system->products[i][i], 0) : 0;
        }
    }
}

bool fit_costs(report *log) {
    equations system = {0};
    bool timed = add_tour(&system, tour_of_level(LOOKING_ABOUT, log), LEVEL_WEIGHT, log);
    for (size_t i = 0; timed && i < COUNT_OF(SCENES); i++) {
        timed = add_tour(&system, tour_round(SCENES[i], log), 1, log);
    }
    if (!timed) {
        return false;
    }
    double costs[WORK_KINDS] = {0};
    solve(&system, costs);
    puts("// CPU cycles for each kind of work in work.h, from `scripts/bench console --fit`.");
#define PRINT_COST(kind) printf("[" #kind "] = %.2f,\n", costs[kind]);
    CPU_WORK(PRINT_COST)
    GPU_WORK(PRINT_COST)
    return true;
}
