// An estimate of the GPU's time, from the packets that it is sent.
#ifndef TOOLS_BUDGET_GPU_WORK_H
#define TOOLS_BUDGET_GPU_WORK_H

#include <gtelight/gtelight.h>

typedef struct gpu_work {
    double triangles[4];     // flat, textured, Gouraud, and both; a quad is two
    double gouraud_polygons; // without a texture; a quad is one
    double pixels;
    double shaded_pixels; // those of them that are Gouraud or textured
    double texture_reads; // lines of the texture cache that triangles cover
} gpu_work;

// In the CPU's cycles. The first is the sum of the others.
typedef struct gpu_cycles {
    double total, set_up, fill;
} gpu_cycles;

// Of the packets that the library has put in a list.
gpu_work gpu_work_of(const gtl_draw_list *list, gtl_rect viewport);

gpu_cycles gpu_cycles_of(const gpu_work *work);

#endif
