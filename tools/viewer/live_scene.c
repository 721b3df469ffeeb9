#include "viewer/live_scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/system.h"

// A failed load does not say which files it wanted, so it is tried again until it works: after
// this many seconds, or this many times as long as the attempt took.
static const double RETRY_SECONDS = 0.5, RETRY_REST = 20;

static bool load(live_scene *live, report *log) {
    int64_t started = system_file_time();
    scene *world = ALLOCATE(scene, 1);
    if (!live->loader.load(live->loader.context, world, log)) {
        free(world);
        return false;
    }
    watch_add(&live->watch, world->origin.files, started);
    if (live->world) {
        arrput(live->retired, live->world);
    }
    live->world = world;
    return true;
}

bool live_scene_open(live_scene *live, scene_loader loader, report *log) {
    *live = (live_scene){.loader = loader};
    if (!load(live, log)) {
        return false;
    }
    live->log = *log;
    *log = (report){0};
    return true;
}

void live_scene_close(live_scene *live) {
    arrput(live->retired, live->world);
    live_scene_free_retired(live);
    report_free(&live->log);
    watch_free(&live->watch);
}

reload_result live_scene_poll(live_scene *live, double now) {
    bool changed = watch_poll(&live->watch, now);
    if (!changed && (!live->log.error || live->watch.changed || now < live->retry_at)) {
        return RELOAD_NO_NEWS;
    }
    report log = {0};
    double started = system_busy_seconds();
    bool loaded = load(live, &log);
    live->retry_at = now + fmax(RETRY_SECONDS, (system_busy_seconds() - started) * RETRY_REST);
    bool as_before = log.error && live->log.error && strcmp(log.error, live->log.error) == 0;
    report_free(&live->log);
    live->log = log;
    return loaded ? RELOAD_DONE : as_before ? RELOAD_NO_NEWS : RELOAD_FAILED;
}

void live_scene_free_retired(live_scene *live) {
    for (ptrdiff_t i = 0; i < arrlen(live->retired); i++) {
        scene_free(live->retired[i]);
        free(live->retired[i]);
    }
    arrfree(live->retired);
}
