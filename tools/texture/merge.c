#include "texture/merge.h"

#include "base/unique.h"
#include "texture/blobs.h"
#include "texture/coverage.h"
#include "texture/detail.h"

// Requests with equal keys can share their texels. It has no padding, so its bytes compare.
typedef struct merge_key {
    uint32_t pixels, palette, width;
    uint32_t least_drawn, least_solid; // of the alphas that the image has
    uint32_t soft_edges;               // reducing it makes half transparent texels round its holes
    uint32_t wrap[2];
    uint32_t small_window[2]; // repeating costs it resolution, which other uses should not lose
    uint32_t apart;           // 1 more than its own index if it must not be merged, else 0
} merge_key;

static void describe_images(const texture_request *requests, size_t count, merge_key *keys) {
    blob *pixels = ALLOCATE(blob, count), *palettes = ALLOCATE(blob, count);
    for (size_t i = 0; i < count; i++) {
        const image *picture = &requests[i].source->picture;
        pixels[i] = (blob){picture->pixels,
                           sizeof(rgba) * (size_t)picture->width * (size_t)picture->height};
        palettes[i] = (blob){picture->palette, sizeof(rgba) * (size_t)picture->palette_size};
    }
    uint32_t *same_pixels = first_equal_blobs(pixels, count);
    uint32_t *same_palette = first_equal_blobs(palettes, count);
    for (size_t i = 0; i < count; i++) {
        keys[i].pixels = same_pixels[i];
        keys[i].palette = same_palette[i];
        keys[i].width = (uint32_t)requests[i].source->picture.width;
    }
    free(same_pixels);
    free(same_palette);
    free(pixels);
    free(palettes);
}

typedef struct alpha_set {
    bool has[UINT8_MAX + 1];
} alpha_set;

static uint32_t first_alpha_from(const alpha_set *alphas, int from) {
    while (from <= UINT8_MAX && !alphas->has[from]) {
        from++;
    }
    return (uint32_t)MIN(from, UINT8_MAX + 1);
}

// Alpha modes differ only where they treat one of the image's own alphas differently.
static void describe_alpha(const texture_request *requests, size_t count, merge_key *keys) {
    alpha_set *sets = ALLOCATE(alpha_set, count);
    for (size_t i = 0; i < count; i++) {
        const image *picture = &requests[i].source->picture;
        alpha_set *alphas = &sets[keys[i].pixels];
        for (int j = 0; keys[i].pixels == i && j < picture->width * picture->height; j++) {
            alphas->has[picture->pixels[j].a] = true;
        }
        alpha_rule rule = request_alpha_rule(&requests[i]);
        keys[i].least_drawn = first_alpha_from(alphas, rule.hole_below);
        keys[i].least_solid = first_alpha_from(alphas, MAX(rule.hole_below, rule.half_below));
        keys[i].soft_edges = rule.half_below && keys[i].least_drawn > first_alpha_from(alphas, 0);
    }
    free(sets);
}

static bool is_reduced(const texture_axis axes[2]) {
    return axes[0].texels < axes[0].used_count || axes[1].texels < axes[1].used_count;
}

// Wrap modes differ only outside the first tile.
static void describe_wrap(const texture_request *request, const texture_axis axes[2],
                          merge_key *key) {
    for (int which = 0; which < 2; which++) {
        key->wrap[which] =
            stays_in_first_tile(request->uvs, which) ? WRAP_REPEAT : request->wrap[which];
        key->small_window[which] = axes[which].repeats && is_reduced(axes);
    }
}

static bool has_detail(const texture_request *request, const texture_axis axes[2]) {
    bool *seen = coverage_of(axes, request->uvs);
    bool found = shows_detail(request, axes, seen, stored_rect(axes));
    free(seen);
    return found;
}

// Detail that is stored pixel for pixel is not given up to join an image that must be reduced.
static void keep_detail_apart(const texture_request *requests, size_t count,
                              texture_axis (*axes)[2], merge_key *keys) {
    uint32_t *firsts = first_equal_keys(keys, count, sizeof *keys);
    pixel_rect *together = ALLOCATE(pixel_rect, count);
    for (size_t i = 0; i < count; i++) {
        pixel_rect own = stored_rect(axes[i]), *all = &together[firsts[i]];
        *all = firsts[i] == i ? own : *all;
        for (int which = 0; which < 2; which++) {
            all->first[which] = MIN(all->first[which], own.first[which]);
            all->end[which] = MAX(all->end[which], own.end[which]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const pixel_rect *all = &together[firsts[i]];
        if (MAX(all->end[0] - all->first[0], all->end[1] - all->first[1]) > PAGE_TEXELS &&
            !is_reduced(axes[i]) && has_detail(&requests[i], axes[i])) {
            keys[i].apart = i + 1;
        }
    }
    free(together);
    free(firsts);
}

// Takes over the arrays of `from`.
static void join(texture_request *into, texture_request *from, const merge_key *key) {
    for (int which = 0; which < 2; which++) {
        if (into->wrap[which] != from->wrap[which]) {
            into->wrap[which] = (texture_wrap)key->wrap[which];
        }
    }
    into->nearest |= from->nearest;
    ARRAY_APPEND(into->uvs, from->uvs);
    ARRAY_APPEND(into->islands, from->islands);
    request_free(from);
}

uint32_t *merge_requests(texture_request **requests) {
    texture_request *all = *requests;
    size_t count = arrlenu(all), merged_count;
    merge_key *keys = ALLOCATE(merge_key, count);
    typedef texture_axis axis_pair[2];
    axis_pair *axes = ALLOCATE(axis_pair, count);
    describe_images(all, count, keys);
    describe_alpha(all, count, keys);
    for (size_t i = 0; i < count; i++) {
        request_plan_axes(&all[i], axes[i]);
        describe_wrap(&all[i], axes[i], &keys[i]);
    }
    keep_detail_apart(all, count, axes, keys);
    uint32_t *places = unique_ids(keys, count, sizeof *keys, &merged_count);
    for (size_t i = 0, kept = 0; i < count; i++) {
        if (places[i] == kept) {
            all[kept++] = all[i];
        } else {
            join(&all[places[i]], &all[i], &keys[i]);
        }
    }
    arrsetlen(*requests, merged_count);
    free(axes);
    free(keys);
    return places;
}
