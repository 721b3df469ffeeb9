// A scene that follows its files on disk.
#ifndef TOOLS_VIEWER_LIVE_SCENE_H
#define TOOLS_VIEWER_LIVE_SCENE_H

#include "scene/scene.h"
#include "viewer/watch.h"

// It gives a scene with its camera and lights complete, or else nothing to free.
typedef struct scene_loader {
    bool (*load)(const void *context, scene *out, report *log);
    const void *context;
} scene_loader;

typedef struct live_scene {
    scene_loader loader;
    scene *world;    // the last good one
    scene **retired; // array: earlier ones, which a compile may still be reading
    report log;      // of the last attempt
    file_watch watch;
    double retry_at;
} live_scene;

typedef enum reload_result { RELOAD_NO_NEWS, RELOAD_DONE, RELOAD_FAILED } reload_result;

// After a failure there is nothing to close.
bool live_scene_open(live_scene *live, scene_loader loader, report *log);
void live_scene_close(live_scene *live);

// `now` is in seconds. The same failure twice running is no news.
reload_result live_scene_poll(live_scene *live, double now);

void live_scene_free_retired(live_scene *live);

#endif
