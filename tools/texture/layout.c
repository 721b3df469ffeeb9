#include "texture/layout.h"

#include "texture/encode.h"

enum { SMALLEST_SIDE = WINDOW_MIN_TEXELS, PALETTE_ALIGNMENT = 16 };

typedef struct piece {
    vram_shape shape;
    const layout_entry *entry;
    vram_rect *rect;
} piece;

static vram_shape image_shape(const layout_entry *entry) {
    const texture_axis *u = &entry->axes[0], *v = &entry->axes[1];
    int per_pixel = texels_per_pixel(entry->bits);
    return (vram_shape){
        .width = encoded_width(entry->bits, u->texels, v->texels),
        .height = v->texels,
        .align_x = u->repeats ? MIN(u->texels / per_pixel, PAGE_STEP_X) : 1,
        .align_y = v->repeats ? v->texels : 1,
        .reach = PAGE_TEXELS / per_pixel,
    };
}

static int area_of(vram_shape shape) {
    return shape.width * shape.height;
}

// An array.
static piece *list_pieces(layout_entry *entries, size_t count) {
    piece *pieces = NULL;
    for (size_t i = 0; i < count; i++) {
        layout_entry *entry = &entries[i];
        if (entry->image_owner == i) {
            arrput(pieces, ((piece){image_shape(entry), entry, &entry->image_rect}));
        }
        if (entry->palette_owner == i && entry->palette_size > 0) {
            vram_shape shape = {entry->palette_size, 1, PALETTE_ALIGNMENT, 1, VRAM_WIDTH};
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
    piece *pieces = list_pieces(entries, count);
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

// 15-bit images first, then the largest. Null if all are at their smallest.
static layout_entry *next_to_shrink(layout_entry *entries, size_t count) {
    layout_entry *chosen = NULL;
    int chosen_rank = 0;
    for (size_t i = 0; i < count; i++) {
        layout_entry *entry = &entries[i];
        int rank = footprint(entry) + (entry->bits == 15 ? VRAM_WIDTH * VRAM_HEIGHT : 0);
        if ((entry->bits > 4 || can_halve(entry)) && rank > chosen_rank) {
            chosen = entry;
            chosen_rank = rank;
        }
    }
    return chosen;
}

static void shrink(layout_entry *entry, size_t index, int widest_palette) {
    entry->changed = true;
    if (entry->bits == 15) {
        entry->palette_size = widest_palette;
    } else if (entry->bits == 8 &&
               (!can_halve(entry) || entry->palette_size > area_of(image_shape(entry)))) {
        entry->palette_size = roundup(entry->palette_size / 2, SMALL_PALETTE_COLORS);
    } else {
        texture_axis *longer = &entry->axes[entry->axes[1].texels > entry->axes[0].texels];
        axis_reduce(longer, MAX(longer->texels / 2, SMALLEST_SIDE));
        return;
    }
    entry->bits = entry->palette_size > SMALL_PALETTE_COLORS ? 8 : 4;
    entry->palette_owner = index;
}

// Each round frees a quarter of what had no place, so that there are few rounds.
static bool shrink_some(layout_entry *entries, size_t count, size_t excess, int widest_palette) {
    size_t freed = 0;
    bool any = false;
    for (layout_entry *next; freed <= excess / 4 && (next = next_to_shrink(entries, count));) {
        size_t owner = next->image_owner;
        int before = footprint(next);
        for (size_t i = owner; i < count; i++) {
            if (entries[i].image_owner == owner) {
                shrink(&entries[i], i, widest_palette);
            }
        }
        freed += (size_t)MAX(before - footprint(next), 0);
        any = true;
    }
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
