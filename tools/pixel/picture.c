// Pictures in memory, drawn in tiles so that their size owes nothing to the driver's limits.
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "pixel/frame.h"
#include "pixel/pixel_renderer.h"
#include "pixel/target.h"
#include "pixel/view.h"

enum { TILE_SIZE = 1024, SMOOTH_SAMPLES = 4 }; // what every OpenGL 3.3 has

// Stretches the part of the picture that `tile` covers over the whole of clip space.
static mat4s tile_matrix(pixel_viewport tile, const image *picture) {
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    matrix.m00 = (float)picture->width / (float)tile.width;
    matrix.m11 = (float)picture->height / (float)tile.height;
    matrix.m30 = (float)(picture->width - 2 * tile.x - tile.width) / (float)tile.width;
    matrix.m31 = (float)(picture->height - 2 * tile.y - tile.height) / (float)tile.height;
    return matrix;
}

// OpenGL's rows run from the bottom.
static void read_tile(pixel_viewport tile, image *picture) {
    rgba *rows = ALLOCATE(rgba, tile.width * tile.height);
    glReadPixels(0, 0, tile.width, tile.height, GL_RGBA, GL_UNSIGNED_BYTE, rows);
    for (int y = 0; y < tile.height; y++) {
        memcpy(&picture->pixels[(picture->height - 1 - tile.y - y) * picture->width + tile.x],
               &rows[y * tile.width], (size_t)tile.width * sizeof *rows);
    }
    free(rows);
}

static void draw_tiles(const pixel_renderer *renderer, const scene *world, pixel_edges edges,
                       image *picture) {
    int width = MIN(picture->width, TILE_SIZE), height = MIN(picture->height, TILE_SIZE);
    pixel_target plain = pixel_target_create(width, height, 0);
    pixel_target drawn =
        edges == PIXEL_SMOOTH ? pixel_target_create(width, height, SMOOTH_SAMPLES) : plain;
    mat4s whole =
        pixel_projection(world->camera.fov, (float)picture->width / (float)picture->height);
    for (int y = 0; y < picture->height; y += height) {
        for (int x = 0; x < picture->width; x += width) {
            pixel_viewport tile = {x, y, MIN(width, picture->width - x),
                                   MIN(height, picture->height - y)};
            glBindFramebuffer(GL_FRAMEBUFFER, drawn.framebuffer);
            pixel_frame_draw(renderer, world, (pixel_viewport){0, 0, tile.width, tile.height},
                             glms_mat4_mul(tile_matrix(tile, picture), whole));
            if (edges == PIXEL_SMOOTH) {
                glBindFramebuffer(GL_DRAW_FRAMEBUFFER, plain.framebuffer);
                glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                                  GL_NEAREST);
                glBindFramebuffer(GL_FRAMEBUFFER, plain.framebuffer);
            }
            read_tile(tile, picture);
        }
    }
    if (edges == PIXEL_SMOOTH) {
        pixel_target_free(&drawn);
    }
    pixel_target_free(&plain);
}

bool pixel_renderer_picture(pixel_renderer *renderer, const scene *world, int width, int height,
                            pixel_edges edges, image *out, report *log) {
    if (MIN(width, height) < 1 || MAX(width, height) > PIXEL_MAX_SIZE) {
        return report_error(log, "%dx%d is not a size from 1x1 to %dx%d", width, height,
                            PIXEL_MAX_SIZE, PIXEL_MAX_SIZE);
    }
    if (!pixel_frame_begin(renderer, world, log)) {
        return false;
    }
    *out = image_create(width, height);
    draw_tiles(renderer, world, edges, out);
    if (!pixel_frame_end(log)) {
        image_free(out);
        return false;
    }
    return true;
}
