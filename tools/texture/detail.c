#include "texture/detail.h"

static rgba color_at(const image *picture, alpha_rule rule, const texture_axis axes[2], int x,
                     int y) {
    int row = axis_image_pixel(&axes[1], y), column = axis_image_pixel(&axes[0], x);
    return alpha_snapped(picture->pixels[row * picture->width + column], rule);
}

pixel_rect stored_rect(const texture_axis axes[2]) {
    return (pixel_rect){{axes[0].first, axes[1].first},
                        {axes[0].first + axes[0].count, axes[1].first + axes[1].count}};
}

bool shows_detail(const texture_request *request, const texture_axis axes[2], const bool *seen,
                  pixel_rect area) {
    const image *picture = &request->source->picture;
    alpha_rule rule = request_alpha_rule(request);
    pixel_rect stored = stored_rect(axes);
    int left = MAX(area.first[0], stored.first[0]), right = MIN(area.end[0], stored.end[0]);
    int top = MAX(area.first[1], stored.first[1]), bottom = MIN(area.end[1], stored.end[1]);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            const bool *here = &seen[(y - axes[1].first) * axes[0].count + x - axes[0].first];
            if (!*here) {
                continue;
            }
            rgba color = color_at(picture, rule, axes, x, y);
            rgba before = x > left && here[-1] ? color_at(picture, rule, axes, x - 1, y) : color;
            rgba above =
                y > top && here[-axes[0].count] ? color_at(picture, rule, axes, x, y - 1) : color;
            if (color_difference(color, before) >= SHARP_STEP ||
                color_difference(color, above) >= SHARP_STEP) {
                return true;
            }
        }
    }
    return false;
}
