#ifndef SRC_DRAW_WORK_H
#define SRC_DRAW_WORK_H

#include <gtelight/draw_list.h>
#include <gtelight/gte.h>

// Takes a gtl_draw_work's initialisers.
#if GTL_CONSOLE
#define REPORT_WORK(list, ...) ((void)0)
#else
#define REPORT_WORK(list, ...)                                                                     \
    ((list)->observe ? (list)->observe((list)->observer, &(gtl_draw_work){__VA_ARGS__}) : (void)0)
#endif

#endif
