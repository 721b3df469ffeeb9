// The image is cut into square cells. Used cells that touch make a part, which moves as one.
#include "texture/repack.h"

#include <stb_rect_pack.h>
#include <string.h>

#include "base/unique.h"
#include "texture/coverage.h"
#include "texture/detail.h"

enum { MOST_CELLS = 128, SMALLEST_CELL = 4 }; // along a side; in pixels

// A part with no detail takes at least this share of the image's side along, so that it stays
// clear of its new neighbours when the result is reduced.
enum { SWATCH_SHARE = 32 };

// In pixels. A piece that lies along its part's far border moves in by this, or it would show the
// part's new neighbour.
static const double BORDER_CLEARANCE = 0.25;

typedef struct part {
    int first[2], end[2]; // in cells, as the next
    int moved_to[2];
} part;

struct repacked_atlas {
    texture_axis axes[2]; // of the old image
    int cell_size, cells[2];
    int16_t *part_at; // for each cell, rows from the top; -1 if it is unused
    part *parts;      // array
    scene_texture texture;
    texture_request request;
};

static part cells_under(const repacked_atlas *atlas, const vec2s uvs[3], double positions[2][3]) {
    part under = {0};
    for (int which = 0; which < 2; which++) {
        axis_positions(&atlas->axes[which], uvs, which, positions[which]);
        cell_range cells = cells_between(least_of(positions[which]), greatest_of(positions[which]),
                                         1.0 / atlas->cell_size);
        under.first[which] = clamp_to_int(cells.low, 0, atlas->cells[which] - 1);
        under.end[which] = clamp_to_int(cells.high, 0, atlas->cells[which] - 1) + 1;
    }
    return under;
}

// One flag for each cell. Released with free().
static bool *used_cells(const repacked_atlas *atlas, const vec2s *uvs) {
    bool *used = ALLOCATE(bool, (atlas->cells[0] * atlas->cells[1]));
    for (size_t i = 0; i < arrlenu(uvs); i += 3) {
        double positions[2][3];
        part under = cells_under(atlas, &uvs[i], positions);
        for (int y = under.first[1]; y < under.end[1]; y++) {
            memset(&used[y * atlas->cells[0] + under.first[0]], true,
                   (size_t)(under.end[0] - under.first[0]));
        }
    }
    return used;
}

// As sets_create gives them. Cells touch at their corners too.
static uint32_t *touching_cells(const bool *used, int columns, int rows) {
    static const int earlier[4][2] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    uint32_t *parents = sets_create((size_t)columns * (size_t)rows);
    for (int cell = 0; cell < columns * rows; cell++) {
        for (int i = 0; i < 4 && used[cell]; i++) {
            int x = cell % columns + earlier[i][0], y = cell / columns + earlier[i][1];
            if (x >= 0 && x < columns && y >= 0 && used[y * columns + x]) {
                uint32_t a = set_root(parents, (uint32_t)cell);
                uint32_t b = set_root(parents, (uint32_t)(y * columns + x));
                parents[MAX(a, b)] = MIN(a, b);
            }
        }
    }
    return parents;
}

static void find_parts(repacked_atlas *atlas, const vec2s *uvs) {
    int columns = atlas->cells[0], rows = atlas->cells[1];
    bool *used = used_cells(atlas, uvs);
    uint32_t *parents = touching_cells(used, columns, rows);
    part *bounds = ALLOCATE(part, (columns * rows)); // at each part's root, which is its first cell
    atlas->part_at = ALLOCATE(int16_t, (columns * rows));
    int16_t count = 0;
    for (int cell = 0; cell < columns * rows; cell++) {
        int at[2] = {cell % columns, cell / columns}, root = (int)set_root(parents, (uint32_t)cell);
        if (root == cell) {
            atlas->part_at[cell] = (int16_t)(used[cell] ? count++ : -1);
            bounds[root] = (part){.first = {at[0], at[1]}};
        }
        atlas->part_at[cell] = atlas->part_at[root];
        for (int which = 0; which < 2; which++) {
            bounds[root].first[which] = MIN(bounds[root].first[which], at[which]);
            bounds[root].end[which] = MAX(bounds[root].end[which], at[which] + 1);
        }
    }
    for (int cell = 0; cell < columns * rows; cell++) {
        if (atlas->part_at[cell] == arrlen(atlas->parts)) {
            arrput(atlas->parts, bounds[cell]);
        }
    }
    free(bounds);
    free(parents);
    free(used);
}

// False if no part has detail.
static bool widen_swatches(repacked_atlas *atlas, const texture_request *request) {
    bool *seen = coverage_of(atlas->axes, request->uvs), any_detail = false;
    FOR_EACH (each, atlas->parts) {
        int size = atlas->cell_size;
        pixel_rect area = {{each->first[0] * size, each->first[1] * size},
                           {each->end[0] * size, each->end[1] * size}};
        bool has_detail = shows_detail(request, atlas->axes, seen, area);
        any_detail |= has_detail;
        for (int which = 0; which < 2 && !has_detail; which++) {
            int lacking =
                atlas->cells[which] / SWATCH_SHARE - (each->end[which] - each->first[which]);
            each->first[which] -= MAX(lacking, 0) / 2;
            each->end[which] += howmany(MAX(lacking, 0), 2);
        }
    }
    free(seen);
    return any_detail;
}

// `size` is in cells, as `width` is.
static void pack_within(part *parts, int width, int size[2]) {
    int count = (int)arrlen(parts);
    stbrp_rect *rects = ALLOCATE(stbrp_rect, count);
    for (int i = 0; i < count; i++) {
        rects[i].w = parts[i].end[0] - parts[i].first[0];
        rects[i].h = parts[i].end[1] - parts[i].first[1];
    }
    stbrp_context packer;
    stbrp_node *nodes = ALLOCATE(stbrp_node, width);
    stbrp_init_target(&packer, width, count * MOST_CELLS + 1, nodes, width);
    stbrp_pack_rects(&packer, rects, count);
    size[0] = size[1] = 0;
    for (int i = 0; i < count; i++) {
        parts[i].moved_to[0] = rects[i].x;
        parts[i].moved_to[1] = rects[i].y;
        size[0] = MAX(size[0], rects[i].x + rects[i].w);
        size[1] = MAX(size[1], rects[i].y + rects[i].h);
    }
    free(nodes);
    free(rects);
}

// As square as it can be, since a page is. `size` is in pixels.
static void pack_parts(repacked_atlas *atlas, int size[2]) {
    int width = 1, area = 0;
    FOR_EACH (each, atlas->parts) {
        width = MAX(width, each->end[0] - each->first[0]);
        area += (each->end[0] - each->first[0]) * (each->end[1] - each->first[1]);
    }
    width = MAX(width, (int)sqrt(area));
    do {
        pack_within(atlas->parts, width, size);
    } while (size[1] > width++);
    size[0] *= atlas->cell_size;
    size[1] *= atlas->cell_size;
}

static image moved_image(const repacked_atlas *atlas, const image *old, const int size[2]) {
    image moved = image_create(size[0], size[1]);
    if (old->indices) {
        moved.indices = ALLOCATE(uint8_t, (size[0] * size[1]));
        moved.palette_size = old->palette_size;
        moved.palette = ALLOCATE(rgba, old->palette_size);
        memcpy(moved.palette, old->palette, sizeof(rgba) * (size_t)old->palette_size);
    }
    int cell = atlas->cell_size;
    FOR_EACH (each, atlas->parts) {
        for (int y = each->first[1] * cell; y < each->end[1] * cell; y++) {
            int row = y + (each->moved_to[1] - each->first[1]) * cell;
            for (int x = each->first[0] * cell; x < each->end[0] * cell; x++) {
                int column = x + (each->moved_to[0] - each->first[0]) * cell;
                image_copy_pixel(&moved, row * moved.width + column, old,
                                 axis_image_pixel(&atlas->axes[1], y) * old->width +
                                     axis_image_pixel(&atlas->axes[0], x));
            }
        }
    }
    return moved;
}

// A piece with no area may lie on its part's far border, and so name the cell beyond.
static const part *part_under(const repacked_atlas *atlas, part under) {
    for (int i = 0; i < 4; i++) {
        int x = MAX(under.first[0] - i % 2, 0), y = MAX(under.first[1] - i / 2, 0);
        int index = atlas->part_at[y * atlas->cells[0] + x];
        if (index >= 0) {
            return &atlas->parts[index];
        }
    }
    return atlas->parts;
}

void repacked_uvs(const repacked_atlas *atlas, const vec2s uvs[3], vec2s moved[3]) {
    double positions[2][3];
    const part *home = part_under(atlas, cells_under(atlas, uvs, positions));
    const int size[2] = {atlas->texture.picture.width, atlas->texture.picture.height};
    for (int which = 0; which < 2; which++) {
        double cell = atlas->cell_size;
        double low = home->first[which] * cell, high = home->end[which] * cell;
        if (least_of(positions[which]) > high - BORDER_CLEARANCE) {
            high -= BORDER_CLEARANCE;
        }
        for (int corner = 0; corner < 3; corner++) {
            double inside = MIN(MAX(positions[which][corner], low), high) - low;
            moved[corner].raw[which] =
                (float)((inside + home->moved_to[which] * cell) / size[which]);
        }
    }
}

static bool lies_within_image(const texture_axis *axis) {
    return !axis->repeats && axis->used_first >= 0 &&
           axis->used_first + axis->used_count <= axis->image_size;
}

static bool gains(const texture_axis axes[2], const int size[2]) {
    if (size[0] <= PAGE_TEXELS && size[1] <= PAGE_TEXELS &&
        (axes[0].used_count > PAGE_TEXELS || axes[1].used_count > PAGE_TEXELS)) {
        return true;
    }
    return 2.0 * size[0] * size[1] <= (double)axes[0].used_count * axes[1].used_count &&
           MAX(size[0], PAGE_TEXELS) <= MAX(axes[0].used_count, PAGE_TEXELS) &&
           MAX(size[1], PAGE_TEXELS) <= MAX(axes[1].used_count, PAGE_TEXELS);
}

repacked_atlas *repack_atlas(const texture_request *request, const texture_axis axes[2]) {
    if (!lies_within_image(&axes[0]) || !lies_within_image(&axes[1])) {
        return NULL;
    }
    const image *old = &request->source->picture;
    repacked_atlas *atlas = ALLOCATE(repacked_atlas, 1);
    *atlas = (repacked_atlas){.axes = {axes[0], axes[1]}, .cell_size = SMALLEST_CELL};
    while (atlas->cell_size * MOST_CELLS < MAX(old->width, old->height)) {
        atlas->cell_size *= 2;
    }
    atlas->cells[0] = howmany(old->width, atlas->cell_size);
    atlas->cells[1] = howmany(old->height, atlas->cell_size);
    find_parts(atlas, request->uvs);
    int size[2];
    bool worthwhile = arrlen(atlas->parts) > 1 && widen_swatches(atlas, request);
    if (worthwhile) {
        pack_parts(atlas, size);
    }
    if (!worthwhile || !gains(axes, size)) {
        repacked_atlas_free(atlas);
        return NULL;
    }
    atlas->texture = (scene_texture){request->source->name, moved_image(atlas, old, size)};
    texture_request *moved = &atlas->request;
    *moved = *request;
    moved->source = &atlas->texture;
    moved->wrap[0] = moved->wrap[1] = WRAP_CLAMP;
    moved->uvs = NULL;
    moved->islands = NULL;
    for (size_t i = 0; i < arrlenu(request->uvs); i += 3) {
        repacked_uvs(atlas, &request->uvs[i], arraddnptr(moved->uvs, 3));
    }
    return atlas;
}

void repacked_atlas_free(repacked_atlas *atlas) {
    if (atlas) {
        request_free(&atlas->request);
        image_free(&atlas->texture.picture);
        arrfree(atlas->parts);
        free(atlas->part_at);
        free(atlas);
    }
}

const texture_request *repacked_request(const repacked_atlas *atlas) {
    return &atlas->request;
}
