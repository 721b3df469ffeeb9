// Where a sphere lies in a view.
#ifndef SRC_DRAW_FRUSTUM_H
#define SRC_DRAW_FRUSTUM_H

#include <gtelight/mesh.h>

// No polygon within this many pixels of the view's centre breaks a limit of the GPU.
enum { SAFE_HALF_WIDTH = GTL_GPU_MAX_WIDTH / 2, SAFE_HALF_HEIGHT = GTL_GPU_MAX_HEIGHT / 2 };

// Where a sphere lies, as bits. With none, all of it projects truly and within the GPU's limits.
enum {
    SPHERE_OUT_OF_VIEW = 1 << 0, // then the rest mean nothing
    SPHERE_UNSAFE = 1 << 1,
    SPHERE_WIDE = 1 << 2,       // it reaches where the GTE saturates X or Y before dividing
    SPHERE_OFF_CENTRE = 1 << 3, // its centre is outside the viewport
    SPHERE_IN_FOG = 1 << 4,
    SPHERE_AT_EYE = 1 << 5, // it reaches back to the nearest depth, so the eye may be within it
};

// Under the RT and TR that are loaded, which stretch by no more than `stretch`.
unsigned gtl_locate_sphere(gtl_gte *gte, const gtl_view *view, const gtl_sphere *bounds,
                           uint32_t stretch);

#endif
