// Notices that files have changed. It polls by name, which also sees a file replaced by a rename,
// a link pointed elsewhere, and a folder shared over a network.
#ifndef TOOLS_VIEWER_WATCH_H
#define TOOLS_VIEWER_WATCH_H

#include <stdbool.h>
#include <stdint.h>

// In seconds: how long the files must stay as they are before a change is told.
#define WATCH_SETTLE 0.25
#define WATCH_SETTLE_MISSING 1.0

// Start from {0}.
typedef struct file_watch {
    struct watched_file *files; // array
    bool changed;
    double changed_at;
} file_watch;

// Adds those of an array of paths that are new. One written after `read_at`, a system_file_time,
// counts as changed. None is ever dropped, so a texture that goes missing is noticed when it
// returns.
void watch_add(file_watch *watch, char *const *paths, int64_t read_at);

// True once for each burst of changes, when it has settled. `now` is in seconds.
bool watch_poll(file_watch *watch, double now);

void watch_free(file_watch *watch);

#endif
