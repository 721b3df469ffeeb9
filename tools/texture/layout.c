#include "texture/layout.h"

#include "base/unique.h"
#include "texture/encode.h"

enum { SMALLEST_SIDE = WINDOW_MIN_TEXELS };

typedef struct piece {
    vram_shape shape;
    const layout_entry *entry;
    vram_rect *rect;
} piece;

static int area_of(vram_shape shape) {
    return shape.width * shape.height;
}

// The least that makes whole blocks. A page's sides are multiples of a block, so it still fits one.
static vram_shape padded(vram_shape shape) {
    vram_shape best = shape;
    best.width = roundup(shape.width, UPLOAD_BLOCK_PIXELS);
    for (int columns = UPLOAD_BLOCK_PIXELS / 2; columns > 0; columns /= 2) {
        vram_shape tried = shape;
        tried.width = roundup(shape.width, columns);
        tried.height = roundup(shape.height, UPLOAD_BLOCK_PIXELS / columns);
        best = area_of(tried) < area_of(best) ? tried : best;
    }
    return best;
}

static vram_shape image_shape(const layout_entry *entry) {
    const texture_axis *u = &entry->axes[0], *v = &entry->axes[1];
    int per_pixel = texels_per_pixel(entry->bits);
    return padded((vram_shape){
        .width = howmany(u->texels, per_pixel),
        .height = v->texels,
        .align_x = u->repeats ? MIN(u->texels / per_pixel, PAGE_STEP_X) : 1,
        .align_y = v->repeats ? v->texels : 1,
        .reach = PAGE_TEXELS / per_pixel,
    });
}

// Half a block is made whole by widening it, or by a second row where no area is wide enough.
static vram_shape palette_shape(int size, int widest_palette) {
    int width = roundup(size, UPLOAD_BLOCK_PIXELS);
    bool fits = width <= widest_palette;
    return (vram_shape){fits ? width : size, fits ? 1 : 2, PALETTE_ALIGNMENT, 1, VRAM_WIDTH};
}

// An array.
static piece *list_pieces(layout_entry *entries, size_t count, int widest_palette) {
    piece *pieces = NULL;
    for (size_t i = 0; i < count; i++) {
        layout_entry *entry = &entries[i];
        if (entry->image_owner == i) {
            arrput(pieces, ((piece){image_shape(entry), entry, &entry->image_rect}));
        }
        if (entry->palette_owner == i && entry->palette_size > 0) {
            vram_shape shape = palette_shape(entry->palette_size, widest_palette);
            arrput(pieces, ((piece){shape, entry, &entry->palette_rect}));
            if (entry->masked) {
                arrput(pieces, ((piece){shape, entry, &entry->mask_rect}));
            }
        }
    }
    return pieces;
}

static int tallest_first(const void *left, const void *right) {
    const piece *a = left, *b = right;
    if (a->shape.height != b->shape.height) {
        return b->shape.height - a->shape.height;
    }
    if (a->shape.width != b->shape.width) {
        return b->shape.width - a->shape.width;
    }
    return (a->rect > b->rect) - (a->rect < b->rect);
}

typedef struct overflow {
    size_t pixels;
    const char *first_name;
} overflow;

static overflow place_all(layout_entry *entries, size_t count, const vram_rect *areas,
                          size_t area_count) {
    overflow over = {0};
    piece *pieces = list_pieces(entries, count, layout_widest_palette(areas, area_count));
    if (!pieces) {
        return over;
    }
    qsort(pieces, arrlenu(pieces), sizeof *pieces, tallest_first);
    vram_space space = vram_space_create(areas, area_count);
    for (size_t i = 0; i < arrlenu(pieces); i++) {
        if (!vram_space_take(&space, pieces[i].shape, pieces[i].rect)) {
            over.first_name = over.pixels ? over.first_name : pieces[i].entry->name;
            over.pixels += (size_t)area_of(pieces[i].shape);
        }
    }
    vram_space_free(&space);
    arrfree(pieces);
    return over;
}

static int footprint(const layout_entry *entry) {
    return area_of(image_shape(entry)) + entry->palette_size * (1 + entry->masked);
}

static bool can_halve(const layout_entry *entry) {
    return MAX(entry->axes[0].texels, entry->axes[1].texels) > SMALLEST_SIDE;
}

static bool is_enlarged(const layout_entry *entry) {
    return entry->enlargement[0] > 1 || entry->enlargement[1] > 1;
}

// The highest shrinks first: enlarged pixel art, then 15-bit images, then the largest. 0 if it is
// at its smallest.
static int shrink_rank(const layout_entry *entry) {
    int kind = is_enlarged(entry) ? 2 : entry->bits == 15;
    bool can_shrink = is_enlarged(entry) || entry->bits > 4 || can_halve(entry);
    return can_shrink ? footprint(entry) + kind * VRAM_WIDTH * VRAM_HEIGHT : 0;
}

static void halve_enlargement(layout_entry *entry) {
    for (int which = 0; which < 2; which++) {
        if (entry->enlargement[which] > 1) {
            entry->enlargement[which] /= 2;
            axis_resize(&entry->axes[which], entry->axes[which].texels / 2);
        }
    }
}

static void shrink(layout_entry *entry, size_t index, int widest_palette) {
    entry->changed = true;
    if (is_enlarged(entry)) {
        halve_enlargement(entry);
        return;
    }
    if (entry->bits == 15) {
        entry->palette_size = widest_palette;
    } else if (entry->bits == 8 &&
               (!can_halve(entry) || entry->palette_size > area_of(image_shape(entry)))) {
        entry->palette_size = roundup(entry->palette_size / 2, SMALL_PALETTE_COLORS);
    } else {
        texture_axis *longer = &entry->axes[entry->axes[1].texels > entry->axes[0].texels];
        axis_resize(longer, MAX(longer->texels / 2, SMALLEST_SIDE));
        return;
    }
    entry->bits = entry->palette_size > SMALL_PALETTE_COLORS ? 8 : 4;
    entry->palette_owner = index;
}

typedef struct candidate {
    int rank;
    size_t index;
} candidate;

static int highest_rank_first(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return a->rank != b->rank ? b->rank - a->rank : (a->index > b->index) - (a->index < b->index);
}

typedef struct shrinking {
    layout_entry *entries;
    size_t count;
    grouping sharers; // of each image
    int widest_palette;
    size_t freed, goal; // in pixels
} shrinking;

// Goes down the ranks, until the next to shrink would be one that just did. False if none can.
static bool shrink_highest(shrinking *work) {
    candidate *order = ALLOCATE(candidate, work->count);
    for (size_t i = 0; i < work->count; i++) {
        order[i] = (candidate){shrink_rank(&work->entries[i]), i};
    }
    qsort(order, work->count, sizeof *order, highest_rank_first);
    bool any = order[0].rank > 0;
    int highest_shrunk = 0;
    for (size_t i = 0;
         i < work->count && order[i].rank > highest_shrunk && work->freed <= work->goal; i++) {
        layout_entry *next = &work->entries[order[i].index];
        if (shrink_rank(next) != order[i].rank) {
            continue; // it shrank with another that shares its image
        }
        int before = footprint(next);
        const uint32_t *first = &work->sharers.first[next->image_owner];
        for (uint32_t j = first[0]; j < first[1]; j++) {
            uint32_t sharer = work->sharers.items[j];
            shrink(&work->entries[sharer], sharer, work->widest_palette);
            highest_shrunk = MAX(highest_shrunk, shrink_rank(&work->entries[sharer]));
        }
        work->freed += (size_t)MAX(before - footprint(next), 0);
    }
    free(order);
    return any;
}

// Each round frees a quarter of what had no place, so that there are few rounds.
static bool shrink_some(layout_entry *entries, size_t count, size_t excess, int widest_palette) {
    uint32_t *owners = ALLOCATE(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        owners[i] = (uint32_t)entries[i].image_owner;
    }
    shrinking work = {entries,        count, group_by(owners, count, count),
                      widest_palette, 0,     excess / 4};
    bool any = false;
    while (work.freed <= work.goal && shrink_highest(&work)) {
        any = true;
    }
    grouping_free(&work.sharers);
    free(owners);
    return any;
}

int layout_widest_palette(const vram_rect *areas, size_t area_count) {
    int widest = SMALL_PALETTE_COLORS;
    for (size_t i = 0; i < area_count; i++) {
        int width = areas[i].x + areas[i].width - roundup(areas[i].x, PALETTE_ALIGNMENT);
        widest = MAX(widest, width - width % SMALL_PALETTE_COLORS);
    }
    return MIN(widest, PALETTE_MAX_COLORS);
}

bool layout_fit(layout_entry *entries, size_t count, const vram_rect *areas, size_t area_count,
                report *log) {
    int widest_palette = layout_widest_palette(areas, area_count);
    for (overflow over; (over = place_all(entries, count, areas, area_count)).pixels > 0;) {
        if (!shrink_some(entries, count, over.pixels, widest_palette)) {
            return report_error(log,
                                "%s: no room in VRAM: with every texture at %dx%d texels and %d "
                                "colours, images and palettes are still %zu bytes over",
                                over.first_name, SMALLEST_SIDE, SMALLEST_SIDE, SMALL_PALETTE_COLORS,
                                over.pixels * sizeof(uint16_t));
        }
    }
    return true;
}
