// Where the world is seen from.
#ifndef GTELIGHT_CAMERA_H
#define GTELIGHT_CAMERA_H

#include <gtelight/types.h>

GTL_BEGIN_DECLS

#define GTL_MIN_FOCAL_LENGTH 32
#define GTL_MAX_FOCAL_LENGTH 4096

typedef struct gtl_camera {
    gtl_mat3 rotation;     // from the world to the view: its rows are right, down and forward
    uint16_t focal_length; // in pixels: the GTE's H
    gtl_point eye;
} gtl_camera;

// Upright, with -Y as up. Looking straight up or down, +X is to the right. With the eye on the
// target, it looks along +Z.
gtl_camera gtl_camera_look_at(gtl_point eye, gtl_point target, uint16_t focal_length);

// The focal length at which `pixels` span `angle`, kept within the limits above.
uint16_t gtl_focal_length(int32_t angle, uint16_t pixels);

GTL_END_DECLS

#endif
