#include <gtelight/fog.h>

// RTPS computes weight = DQB + DQA * (65536 * H / depth), in which full fog is 2^24.
enum { FULL_FOG = 1 << 24, DIVIDER_ERROR = 3 };

static uint32_t perspective_factor(uint32_t focal_length, uint32_t depth) {
    return (focal_length << 16) / depth;
}

gtl_status gtl_fog_load(gtl_gte *gte, const gtl_fog *fog) {
    // The half step keeps NCDS, which rounds down twice, from ending one short of the colour.
    gtl_gte_write(gte, GTL_RFC, (uint32_t)fog->color.r << 4 | 8);
    gtl_gte_write(gte, GTL_GFC, (uint32_t)fog->color.g << 4 | 8);
    gtl_gte_write(gte, GTL_BFC, (uint32_t)fog->color.b << 4 | 8);
    gtl_gte_write(gte, GTL_DQA, 0);
    gtl_gte_write(gte, GTL_DQB, 0);
    if (fog->far_depth == 0) {
        return GTL_OK;
    }
    if (fog->far_depth <= fog->near_depth) {
        return GTL_DEPTH_RANGE;
    }
    uint32_t focal_length = gtl_gte_read(gte, GTL_H) & 0xFFFF;
    if (fog->near_depth <= focal_length / 2) {
        return GTL_FOG_RANGE;
    }
    uint32_t at_near = perspective_factor(focal_length, fog->near_depth);
    uint32_t at_far = perspective_factor(focal_length, fog->far_depth);
    if (at_near - at_far < FULL_FOG / 0x8000 + 2 * DIVIDER_ERROR) {
        return GTL_FOG_RANGE;
    }
    at_near -= DIVIDER_ERROR;
    uint32_t span = at_near - (at_far + DIVIDER_ERROR);
    uint32_t slope = (FULL_FOG + span - 1) / span;
    uint64_t offset = (uint64_t)slope * at_near;
    if (offset > INT32_MAX) {
        return GTL_FOG_RANGE;
    }
    gtl_gte_write(gte, GTL_DQA, 0u - slope);
    gtl_gte_write(gte, GTL_DQB, (uint32_t)offset);
    return GTL_OK;
}
