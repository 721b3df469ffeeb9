#include "texture/resample.h"

#include <limits.h>
#include <stb_image_resize.h>

#include "texture/coverage.h"

// An image, and which of its pixels count.
typedef struct masked_image {
    image picture;
    bool *seen;
} masked_image;

// The right and bottom are excluded.
typedef struct block {
    int left, top, right, bottom;
} block;

static image cropped(const image *source, alpha_rule rule, const texture_axis axes[2]) {
    image crop = image_create(axes[0].count, axes[1].count);
    if (source->indices) {
        crop.indices = ALLOCATE(uint8_t, (crop.width * crop.height));
    }
    for (int y = 0; y < crop.height; y++) {
        int row = axis_image_pixel(&axes[1], axes[1].first + y) * source->width;
        for (int x = 0; x < crop.width; x++) {
            int from = row + axis_image_pixel(&axes[0], axes[0].first + x);
            crop.pixels[y * crop.width + x] = alpha_snapped(source->pixels[from], rule);
            if (source->indices) {
                crop.indices[y * crop.width + x] = source->indices[from];
            }
        }
    }
    return crop;
}

// The pixels under a texel and under those within `reach` of it.
static block pixels_under(const image *crop, const image *texels, int x, int y, int reach) {
    return (block){
        MAX(x - reach, 0) * crop->width / texels->width,
        MAX(y - reach, 0) * crop->height / texels->height,
        howmany(MIN(x + 1 + reach, texels->width) * crop->width, texels->width),
        howmany(MIN(y + 1 + reach, texels->height) * crop->height, texels->height),
    };
}

// A box filter, since any wider one would carry colour over a swatch's border.
static void resize_seen_colors(const masked_image *crop, image *texels) {
    image weighted = image_create(crop->picture.width, crop->picture.height);
    for (int i = 0; i < weighted.width * weighted.height; i++) {
        weighted.pixels[i] = crop->picture.pixels[i];
        weighted.pixels[i].a = crop->seen[i] ? weighted.pixels[i].a : 0;
    }
    if (!stbir_resize_uint8_generic((const uint8_t *)weighted.pixels, weighted.width,
                                    weighted.height, 0, (uint8_t *)texels->pixels, texels->width,
                                    texels->height, 0, 4, 3, 0, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX,
                                    STBIR_COLORSPACE_LINEAR, NULL)) {
        out_of_memory();
    }
    image_free(&weighted);
}

// Alpha served as the filter's weight, so it is averaged here, over the seen pixels alone.
static void resize_alpha(const masked_image *crop, alpha_rule rule, masked_image *texels) {
    alpha_rule nearest = rule.half_below ? (alpha_rule){64, 192} : (alpha_rule){128, 0};
    for (int i = 0; i < texels->picture.width * texels->picture.height; i++) {
        block under = pixels_under(&crop->picture, &texels->picture, i % texels->picture.width,
                                   i / texels->picture.width, 0);
        int64_t sum = 0, count = 0;
        for (int y = under.top; y < under.bottom; y++) {
            for (int x = under.left; x < under.right; x++) {
                int pixel = y * crop->picture.width + x;
                sum += crop->seen[pixel] ? crop->picture.pixels[pixel].a : 0;
                count += crop->seen[pixel];
            }
        }
        rgba *texel = &texels->picture.pixels[i];
        texel->a = (uint8_t)(count ? sum / count : ALPHA_SOLID);
        *texel = alpha_snapped(*texel, nearest);
        texels->seen[i] = count > 0;
    }
}

// Of the seen pixels in the block, the one most like `color`.
static int most_alike(const masked_image *crop, block area, rgba color) {
    int best = 0, best_difference = INT_MAX;
    for (int y = area.top; y < area.bottom && best_difference > 0; y++) {
        for (int x = area.left; x < area.right; x++) {
            int pixel = y * crop->picture.width + x;
            int difference =
                crop->seen[pixel] ? color_difference(crop->picture.pixels[pixel], color) : INT_MAX;
            if (difference < best_difference) {
                best = pixel;
                best_difference = difference;
            }
        }
    }
    return best;
}

// Corners move to whole texels, so the GPU reads a little outside each triangle. The texels next to
// seen ones take the seen colour most like their own, which keeps them to their own swatch, and
// the rest copy their neighbours.
static void fill_unseen(const masked_image *crop, masked_image *texels) {
    image *picture = &texels->picture;
    int *queue = ALLOCATE(int, (picture->width * picture->height));
    int queued = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (texels->seen[i]) {
            queue[queued++] = i;
        }
    }
    int seen_count = queued;
    for (int next = 0; next < queued && queued < picture->width * picture->height; next++) {
        int from = queue[next];
        block around =
            pixels_under(picture, picture, from % picture->width, from / picture->width, 1);
        for (int y = around.top; y < around.bottom; y++) {
            for (int x = around.left; x < around.right; x++) {
                int to = y * picture->width + x;
                if (texels->seen[to]) {
                    continue;
                }
                if (next < seen_count) {
                    block near = pixels_under(&crop->picture, picture, x, y, 1);
                    image_copy_pixel(picture, to, &crop->picture,
                                     most_alike(crop, near, picture->pixels[to]));
                } else {
                    image_copy_pixel(picture, to, picture, from);
                }
                texels->seen[to] = true;
                queue[queued++] = to;
            }
        }
    }
    free(queue);
}

// Whole pixels look even if each gets as many texels as the next, or at least two.
static bool keeps_whole_pixels(const texture_axis *axis) {
    return axis->texels % axis->count == 0 || axis->texels >= 2 * axis->count;
}

// Each texel copies the pixel under its middle.
static void copy_nearest(const masked_image *crop, masked_image *texels) {
    const image *from = &crop->picture;
    image *to = &texels->picture;
    if (from->indices) {
        to->indices = ALLOCATE(uint8_t, (to->width * to->height));
    }
    for (int y = 0; y < to->height; y++) {
        int row = (2 * y + 1) * from->height / (2 * to->height);
        for (int x = 0; x < to->width; x++) {
            int pixel = row * from->width + (2 * x + 1) * from->width / (2 * to->width);
            image_copy_pixel(to, y * to->width + x, from, pixel);
            texels->seen[y * to->width + x] = crop->seen[pixel];
        }
    }
}

image resample(const image *source, alpha_rule rule, const texture_axis axes[2], const vec2s *uvs) {
    masked_image crop = {cropped(source, rule, axes), coverage_of(axes, uvs)};
    masked_image texels = {image_create(axes[0].texels, axes[1].texels),
                           ALLOCATE(bool, (axes[0].texels * axes[1].texels))};
    if (keeps_whole_pixels(&axes[0]) && keeps_whole_pixels(&axes[1])) {
        copy_nearest(&crop, &texels);
    } else {
        resize_seen_colors(&crop, &texels.picture);
        resize_alpha(&crop, rule, &texels);
    }
    fill_unseen(&crop, &texels);
    if (source->palette) {
        texels.picture.palette_size = source->palette_size;
        texels.picture.palette = ALLOCATE(rgba, source->palette_size);
        for (int i = 0; i < source->palette_size; i++) {
            texels.picture.palette[i] = alpha_snapped(source->palette[i], rule);
        }
    }
    image_free(&crop.picture);
    free(crop.seen);
    free(texels.seen);
    return texels.picture;
}
