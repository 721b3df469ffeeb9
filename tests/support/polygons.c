#include "support/polygons.h"

#include <stdlib.h>

#include "support/support.h"

static void check_gpu_limits(const polygon *shape) {
    for (int i = 0; i < shape->corner_count; i++) {
        assert_in_range(shape->screen[i].x + 1024, 0, 2047);
        assert_in_range(shape->screen[i].y + 1024, 0, 2047);
        for (int j = i < 2 ? 0 : i - 2; j < i; j++) {
            assert_true(abs(shape->screen[i].x - shape->screen[j].x) <= 1023);
            assert_true(abs(shape->screen[i].y - shape->screen[j].y) <= 511);
        }
    }
}

static const uint32_t *read_polygon(const uint32_t *word, polygon *shape) {
    shape->command = *word >> 24;
    assert_int_equal(shape->command >> 5, 1);
    shape->corner_count = shape->command & 8 ? 4 : 3;
    for (int i = 0; i < shape->corner_count; i++) {
        shape->colors[i] = i == 0 || shape->command & 0x10 ? gtl_color_from_word(*word++ & 0xFFFFFF)
                                                           : shape->colors[0];
        shape->screen[i] = gtl_xy_from_word(*word++);
        if (shape->command & 4) {
            shape->uvs[i] = (gtl_uv){*word & 255, *word >> 8 & 255};
            shape->palette = i == 0 ? *word >> 16 : shape->palette;
            shape->page = i == 1 ? *word >> 16 : shape->page;
            word++;
        }
    }
    check_gpu_limits(shape);
    return word;
}

int visit_polygons(const gtl_draw_list *list, void (*visit)(const polygon *, void *),
                   void *context) {
    int count = 0, slot = (int)list->slot_count;
    uint32_t window = 0;
    for (uint32_t link = gtl_draw_list_head(list); link != GTL_LINK_END;) {
        const uint32_t *tag =
            list->table + (ptrdiff_t)(list->base + link - (uintptr_t)list->table) / 4;
        const uint32_t *word = tag + 1, *end = word + (*tag >> 24);
        if (tag >= list->table && tag < list->table + list->slot_count) {
            assert_int_equal(tag - list->table, --slot);
            assert_ptr_equal(word, end);
        } else {
            assert_true(tag >= list->packets && end <= list->next && end - word <= 16);
        }
        while (word < end) {
            if (*word >> 24 == 0xE2) {
                window = *word++ & 0xFFFFFF;
                continue;
            }
            polygon shape = {.slot = slot, .window = window};
            word = read_polygon(word, &shape);
            count++;
            if (visit) {
                visit(&shape, context);
            }
        }
        assert_ptr_equal(word, end);
        assert_int_equal(window, 0);
        link = *tag & GTL_LINK_END;
    }
    assert_int_equal(slot, 0);
    return count;
}

typedef struct polygon_store {
    polygon *next, *end;
} polygon_store;

static void store_polygon(const polygon *shape, void *context) {
    polygon_store *store = context;
    assert_true(store->next < store->end);
    *store->next++ = *shape;
}

int read_polygons(const gtl_draw_list *list, polygon *out, int capacity) {
    return visit_polygons(list, store_polygon, &(polygon_store){out, out + capacity});
}
