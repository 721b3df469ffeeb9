#include "texture/texture_set.h"

#include <string.h>

#include "texture/encode.h"
#include "texture/layout.h"
#include "texture/resample.h"

// Each has an element for each request.
typedef struct builder {
    size_t count;
    placed_texture *textures;
    layout_entry *entries;
    encoded_image *encoded;
} builder;

static bool check_areas(const vram_rect *areas, size_t count, report *log) {
    for (size_t i = 0; i < count; i++) {
        vram_rect area = areas[i];
        if (!vram_holds(area)) {
            return report_error(log,
                                "the texture area of %dx%d at %d,%d is not inside VRAM (%dx%d)",
                                area.width, area.height, area.x, area.y, VRAM_WIDTH, VRAM_HEIGHT);
        }
    }
    return true;
}

placed_texture texture_at_full_size(const texture_request *request) {
    const image *source = &request->source->picture;
    return (placed_texture){
        .source = source,
        .alpha =
            alpha_rule_for(request->alpha_mode, request->alpha_cutoff, 1 - request->transparency),
        .axes = {axis_plan(source->width, request->wrap[0], request->uvs, 0),
                 axis_plan(source->height, request->wrap[1], request->uvs, 1)},
    };
}

static void plan(builder *work, size_t index, const texture_request *request, int widest_palette) {
    const placed_texture texture = work->textures[index] = texture_at_full_size(request);
    work->entries[index] = (layout_entry){
        .name = request->source->name,
        .axes = {texture.axes[0], texture.axes[1]},
        .bits = 15,
        .palette_size = widest_palette,
        .changed = true,
    };
}

// Within the bits and palette size that its entry allows.
static void convert(builder *work, size_t index, const texture_request *request) {
    const placed_texture *texture = &work->textures[index];
    layout_entry *entry = &work->entries[index];
    encoded_image *encoded = &work->encoded[index];
    free(encoded->pixels);
    image resampled = resample(texture->source, texture->alpha, entry->axes, request->uvs);
    encode_options options = {
        .color_limit = entry->palette_size,
        .allow_direct = entry->bits == 15,
        .blended = request->alpha_mode == ALPHA_BLEND,
    };
    *encoded = encode_image(&resampled, options);
    image_free(&resampled);
    entry->bits = encoded->bits;
    entry->palette_size = encoded->palette_size;
    entry->masked = encoded->has_holes || encoded->has_halves;
    entry->changed = false;
}

static size_t image_bytes(const encoded_image *encoded) {
    return (size_t)encoded->width * (size_t)encoded->height * sizeof(uint16_t);
}

static bool same_image(const builder *work, size_t a, size_t b) {
    for (int which = 0; which < 2; which++) {
        const texture_axis *left = &work->entries[a].axes[which];
        const texture_axis *right = &work->entries[b].axes[which];
        if (left->texels != right->texels || left->repeats != right->repeats) {
            return false;
        }
    }
    const encoded_image *left = &work->encoded[a], *right = &work->encoded[b];
    return left->bits == right->bits && left->palette_size == right->palette_size &&
           memcmp(left->pixels, right->pixels, image_bytes(left)) == 0;
}

static bool same_palette(const encoded_image *a, const encoded_image *b) {
    return a->palette_size == b->palette_size &&
           memcmp(a->palette, b->palette, sizeof a->palette) == 0 &&
           memcmp(a->mask, b->mask, sizeof a->mask) == 0;
}

static void find_owners(builder *work) {
    for (size_t i = 0; i < work->count; i++) {
        layout_entry *entry = &work->entries[i];
        entry->image_owner = entry->palette_owner = 0;
        while (!same_image(work, entry->image_owner, i)) {
            entry->image_owner++;
        }
        while (!same_palette(&work->encoded[entry->palette_owner], &work->encoded[i])) {
            entry->palette_owner++;
        }
    }
}

// The layout shrinks sizes alone, which is quick. What it changed is then converted again, and
// may no longer be the same as another, so the two take turns until nothing changes.
static bool convert_and_fit(builder *work, const texture_request *requests, const vram_rect *areas,
                            size_t area_count, report *log) {
    for (;;) {
        bool settled = true;
        for (size_t i = 0; i < work->count; i++) {
            if (work->entries[i].changed) {
                convert(work, i, &requests[i]);
                settled = false;
            }
        }
        if (settled) {
            return true;
        }
        find_owners(work);
        if (!layout_fit(work->entries, work->count, areas, area_count, log)) {
            return false;
        }
    }
}

static uint32_t window_word(const placed_texture *texture) {
    uint32_t fields = 0;
    for (int which = 0; which < 2; which++) {
        if (texture->axes[which].repeats) {
            int mask = (PAGE_TEXELS - texture->axes[which].texels) / 8;
            fields |= (uint32_t)(mask | texture->origin[which] / 8 << 10) << 5 * which;
        }
    }
    return fields ? 0xE2000000u | fields : 0;
}

static uint16_t palette_attribute(vram_rect rect) {
    return (uint16_t)(rect.x / 16 | rect.y << 6);
}

static void describe(builder *work, size_t index, report *log) {
    placed_texture *texture = &work->textures[index];
    const layout_entry *entry = &work->entries[index];
    vram_rect at = work->entries[entry->image_owner].image_rect;
    const layout_entry *owner = &work->entries[entry->palette_owner];
    texture->bits = entry->bits;
    texture->width = entry->axes[0].texels;
    texture->height = entry->axes[1].texels;
    if (texture->width < texture->axes[0].texels || texture->height < texture->axes[1].texels) {
        report_warning(log, "%s: reduced to %dx%d texels to fit in VRAM", entry->name,
                       texture->width, texture->height);
    }
    memcpy(texture->axes, entry->axes, sizeof texture->axes);
    texture->origin[0] = at.x % PAGE_STEP_X * texels_per_pixel(entry->bits);
    texture->origin[1] = at.y % PAGE_STEP_Y;
    int depth = entry->bits == 15 ? 2 : entry->bits / 8;
    texture->page = (uint16_t)(at.x / PAGE_STEP_X | at.y / PAGE_STEP_Y << 4 | depth << 7);
    texture->palette = palette_attribute(owner->palette_rect);
    texture->mask_palette = entry->masked ? palette_attribute(owner->mask_rect) : 0;
    texture->blends = work->encoded[index].has_halves;
    texture->window = window_word(texture);
}

static void add_upload(texture_set *set, vram_rect rect, const uint16_t *pixels) {
    size_t count = (size_t)rect.width * (size_t)rect.height;
    vram_upload upload = {rect, ALLOCATE(uint16_t, count)};
    memcpy(upload.pixels, pixels, count * sizeof *pixels);
    arrput(set->uploads, upload);
}

bool texture_set_build(const texture_request *requests, size_t request_count,
                       const vram_rect *areas, size_t area_count, texture_set *out, report *log) {
    *out = (texture_set){0};
    if (!check_areas(areas, area_count, log)) {
        return false;
    }
    for (size_t i = 0; i < request_count; i++) {
        arrput(out->textures, (placed_texture){0});
    }
    builder work = {request_count, out->textures, ALLOCATE(layout_entry, request_count),
                    ALLOCATE(encoded_image, request_count)};
    for (size_t i = 0; i < request_count; i++) {
        plan(&work, i, &requests[i], layout_widest_palette(areas, area_count));
    }
    bool fits = convert_and_fit(&work, requests, areas, area_count, log);
    for (size_t i = 0; i < request_count && fits; i++) {
        const layout_entry *entry = &work.entries[i];
        describe(&work, i, log);
        if (entry->image_owner == i) {
            add_upload(out, entry->image_rect, work.encoded[i].pixels);
        }
        if (entry->palette_owner == i && entry->palette_size > 0) {
            add_upload(out, entry->palette_rect, work.encoded[i].palette);
            if (entry->masked) {
                add_upload(out, entry->mask_rect, work.encoded[i].mask);
            }
        }
    }
    for (size_t i = 0; i < request_count; i++) {
        free(work.encoded[i].pixels);
    }
    free(work.entries);
    free(work.encoded);
    if (!fits) {
        texture_set_free(out);
    }
    return fits;
}

void texture_set_free(texture_set *set) {
    for (size_t i = 0; i < arrlenu(set->uploads); i++) {
        free(set->uploads[i].pixels);
    }
    arrfree(set->textures);
    arrfree(set->uploads);
}
