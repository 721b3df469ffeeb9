#include "viewer/ps1_pane.h"

#include "viewer/flight.h"

static void drop_pack(ps1_pane *pane) {
    if (pane->compiled.pack.data) {
        ps1_renderer_close(&pane->renderer);
        compiled_scene_free(&pane->compiled);
    }
}

void ps1_pane_close(ps1_pane *pane) {
    if (pane->worker.busy) {
        ps1_pane_collect(pane);
    }
    drop_pack(pane);
    report_free(&pane->log);
}

void ps1_pane_compile(ps1_pane *pane, const controls *state) {
    pane->compiling = controls_apply(state);
    pack_worker_start(&pane->worker, &pane->compiling);
}

void ps1_pane_collect(ps1_pane *pane) {
    compiled_scene compiled;
    pack_worker_take(&pane->worker, &compiled, &pane->log);
    applied_scene_free(&pane->compiling);
    ps1_renderer renderer;
    if (pane->log.error || !ps1_renderer_open(&renderer, compiled.pack, &pane->log)) {
        compiled_scene_free(&compiled);
        return;
    }
    drop_pack(pane);
    pane->compiled = compiled;
    pane->renderer = renderer;
}

bool ps1_pane_picture(ps1_pane *pane, const scene_camera *camera, image *out, report *log) {
    if (!pane->compiled.pack.data) {
        return false;
    }
    gtl_camera seen = gtl_camera_look_at((gtl_point){0}, to_point(flight_axes(camera).ahead, 1e6),
                                         pane->renderer.pack.scene->camera.focal_length);
    seen.eye = to_world_point(camera->eye, &pane->compiled.space);
    if (!ps1_renderer_draw(&pane->renderer, &seen, log)) {
        return false;
    }
    *out = ps1_renderer_picture(&pane->renderer);
    return true;
}

void ps1_pane_describe(const ps1_pane *pane, overlay *text) {
    if (!pane->compiled.pack.data) {
        return;
    }
    const gtl_draw_stats *stats = &pane->renderer.list.stats;
    overlay_gap(text);
    overlay_row(text, "", "Triangles", "%u drawn, %u culled", stats->drawn,
                stats->back_facing + stats->out_of_view);
}
