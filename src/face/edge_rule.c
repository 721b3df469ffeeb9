#include "face/edge_rule.h"

#include "vertex/depth.h"

// The error in a fog weight that an edge may have, times its length, for each pixel of tolerance.
// At 2 pixels, an edge of 32 may be wrong by one step of the frame buffer's 32.
enum { FOG_ERROR = FULL_FOG_WEIGHT / 2 };

enum { SHARE_BITS = 11 };

bool gtl_fog_bends(const gtl_view_fog *fog, int32_t from, int32_t to, int32_t length,
                   uint32_t tolerance) {
    const int32_t near = min_i32(from, to), far = max_i32(from, to);
    const int32_t at_near = fog_weight(fog, near), rise = fog_weight(fog, far) - at_near;
    // The error is largest where the fog starts or ends, or else about halfway.
    const int32_t depths[3] = {fog->start, fog->start + fog->range, (near + far) / 2};
    for (int i = 0; rise && i < 3; i++) {
        const int32_t depth = depths[i];
        if (near < depth && depth < far) {
            const int32_t share_on_screen =
                ((depth - near) << SHARE_BITS) / (far - near) * far / depth;
            const int32_t drawn = at_near + (rise * share_on_screen >> SHARE_BITS);
            if (magnitude(drawn - fog_weight(fog, depth)) * (uint32_t)length >
                tolerance * (FOG_ERROR / TOLERANCE_STEPS)) {
                return true;
            }
        }
    }
    return false;
}
