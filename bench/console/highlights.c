// What highlights and each lighting mode cost, in whole frames as the player draws them.
#include <stdlib.h>

#include "groups.h"
#include "results.h"
#include "scene_file/read_scene.h"
#include "tour.h"

typedef struct still_cost {
    double cpu_cycles, gpu_cycles, triangles;
} still_cost;

static still_cost time_still(const char *path, const scene_changes *changes) {
    report log = {0};
    tour *still = tour_of_still(path, changes, &log);
    check(still && tour_time(still, &log), &log);
    const timed_frame *frame = &still->frames[0];
    check(!frame->stats.no_room || report_error(&log, "%s: the packet buffer was full", path),
          &log);
    still_cost cost = {frame->cpu_cycles, frame->gpu_cycles,
                       (double)still->compiled.triangle_count};
    tour_free(still);
    report_free(&log);
    return cost;
}

static double worst_cpu_ratio, worst_gpu_ratio;

static void compare_with_matte(const char *name, const char *path) {
    still_cost shiny = time_still(path, &(scene_changes){0});
    still_cost matte = time_still(path, &(scene_changes){.matte = true});
    double cpu_ratio = shiny.cpu_cycles / matte.cpu_cycles;
    double gpu_ratio = shiny.gpu_cycles / matte.gpu_cycles;
    record(name, "_shiny_cpu_ratio", cpu_ratio);
    record(name, "_shiny_gpu_ratio", gpu_ratio);
    worst_cpu_ratio = fmax(worst_cpu_ratio, cpu_ratio);
    worst_gpu_ratio = fmax(worst_gpu_ratio, gpu_ratio);
}

void measure_shiny_models(void) {
    visit_test_models("models", compare_with_matte);
    visit_test_models("characters", compare_with_matte);
    if (worst_cpu_ratio > 0) {
        record("", "worst_shiny_cpu_ratio", worst_cpu_ratio);
        record("", "worst_shiny_gpu_ratio", worst_gpu_ratio);
    }
}

// scripts/pictures renders the same scenes in the same ways. The first adds no triangles.
static const struct lighting_mode {
    const char *name, *studio;
    specular_model specular;
    bool distant_viewer, baked;
} MODES[] = {
    {"diffuse", "rig", SPECULAR_NONE, false, false},
    {"blinn", "sun", SPECULAR_BLINN, true, false},
    {"three_blinn", "rig", SPECULAR_BLINN, true, false},
    {"phong", "sun", SPECULAR_PHONG, true, false},
    {"local", "sun", SPECULAR_BLINN, false, false},
    {"folded", "folded", SPECULAR_NONE, false, false},
    {"point", "point", SPECULAR_NONE, false, false},
    {"shiny_point", "point", SPECULAR_BLINN, false, false},
    {"spot", "spot", SPECULAR_BLINN, false, false},
    {"baked", "baked", SPECULAR_NONE, false, true},
    {"torch", "torch", SPECULAR_NONE, false, true},
};

static still_cost time_in_mode(const char *path, const struct lighting_mode *mode) {
    report log = {0};
    scene studio;
    char *studio_path = format_text(SOURCE_DIR "/examples/modes/%s.yaml", mode->studio);
    check(read_scene(studio_path, NULL, &studio, &log), &log);
    scene_changes changes = {.studio = &studio,
                             .baked = mode->baked,
                             .shading = {.has_specular = true,
                                         .specular = mode->specular,
                                         .has_viewer = true,
                                         .distant_viewer = mode->distant_viewer}};
    still_cost cost = time_still(path, &changes);
    scene_free(&studio);
    free(studio_path);
    report_free(&log);
    return cost;
}

// Triangles that a mode adds count as its cost, so all are over the first mode's count.
static void record_modes(const char *name, const char *file) {
    char *path = find_test_data(file);
    double triangles = 0;
    for (size_t i = 0; path && i < COUNT_OF(MODES); i++) {
        still_cost cost = time_in_mode(path, &MODES[i]);
        triangles = i ? triangles : cost.triangles;
        char *key = format_text("_mode_%s_cycles", MODES[i].name);
        record(name, key, cost.cpu_cycles / triangles);
        free(key);
    }
    free(path);
}

// Neither has a highlight of its own, so both get the default: white, at Blinn-Phong 32.
void measure_lighting_modes(void) {
    record_modes("vehicle-truck-red", "models/kenney-truck/vehicle-truck-red.glb");
    record_modes("spot_control_mesh", "models/spot/spot_control_mesh.obj");
}
