#include "fixture.h"

#include <string.h>

scene_texture painted_texture(int width, int height, painter *paint) {
    scene_texture texture = {"test.png", image_create(width, height)};
    for (int i = 0; i < width * height; i++) {
        texture.picture.pixels[i] = paint(i % width, i / width);
    }
    return texture;
}

rgba paint_noise(int x, int y) {
    uint32_t word = random_word(&(random_state){(uint32_t)(y << 16 | x)});
    return (rgba){word, word >> 8, word >> 16, 255};
}

rgba paint_squares(int x, int y) {
    return (rgba){x & 32 ? 240 : 16, y & 32 ? 240 : 16, 80, 255};
}

uint16_t color_15(rgba color) {
    return color.r / 8 + color.g / 8 * 32 + color.b / 8 * 1024;
}

texture_request request_for(const scene_texture *source, texture_wrap wrap) {
    return (texture_request){.source = source, .wrap = {wrap, wrap}};
}

void add_rectangle(texture_request *request, float left, float top, float right, float bottom) {
    const vec2s corners[4] = {{{left, top}}, {{right, top}}, {{left, bottom}}, {{right, bottom}}};
    for (int i = 0; i < 6; i++) {
        arrput(request->uvs, corners[i % 3 + i / 3]);
    }
}

loaded_set load_set(const texture_request *requests, size_t count, const vram_rect *areas,
                    size_t area_count) {
    loaded_set loaded = {.gpu = raster_create()};
    report log = {0};
    assert_true(texture_set_build(requests, count, areas, area_count, &loaded.set, &log));
    report_free(&log);
    for (size_t i = 0; i < count; i++) {
        arrput(loaded.sources, &requests[i].source->picture);
    }
    for (size_t i = 0; i < arrlenu(loaded.set.uploads); i++) {
        vram_upload upload = loaded.set.uploads[i];
        for (int y = 0; y < upload.rect.height; y++) {
            memcpy(raster_vram(loaded.gpu) + (upload.rect.y + y) * RASTER_WIDTH + upload.rect.x,
                   upload.pixels + y * upload.rect.width, upload.rect.width * sizeof(uint16_t));
        }
    }
    return loaded;
}

void unload_set(loaded_set *loaded) {
    texture_set_free(&loaded->set);
    arrfree(loaded->sources);
    raster_destroy(loaded->gpu);
}

static void draw_half(loaded_set *loaded, size_t index, const vec2s uvs[3], int size, int half) {
    const placed_texture *texture = &loaded->set.textures[index];
    uint8_t texels[3][2];
    assert_true(texture_map_triangle(texture, uvs, texels));
    const uint32_t corners[4] = {0, size, size << 16, size << 16 | size};
    const uint32_t attributes[3] = {texture->palette, texture->page, 0};
    uint32_t words[10] = {0xE2000000 | texture->window, 0xE3000000, 0xE407FFFF, 0x25000000};
    for (int corner = 0; corner < 3; corner++) {
        words[4 + 2 * corner] = corners[half + corner];
        words[5 + 2 * corner] =
            attributes[corner] << 16 | texels[corner][1] << 8 | texels[corner][0];
    }
    raster_write(loaded->gpu, words, COUNT_OF(words));
}

void draw_triangle(loaded_set *loaded, size_t texture, const vec2s uvs[3], int size) {
    for (int i = 0; i < size * size; i++) {
        raster_vram(loaded->gpu)[i / size * RASTER_WIDTH + i % size] = UNDRAWN;
    }
    draw_half(loaded, texture, uvs, size, 0);
}

void draw_rectangle(loaded_set *loaded, size_t texture, const vec2s uvs[6], int size) {
    draw_triangle(loaded, texture, uvs, size);
    draw_half(loaded, texture, uvs + 3, size, 1);
}

uint16_t drawn_at(loaded_set *loaded, int x, int y) {
    return raster_vram(loaded->gpu)[y * RASTER_WIDTH + x];
}

uint16_t texel_at(loaded_set *loaded, size_t texture, int x, int y) {
    const image *source = loaded->sources[texture];
    vec2s uv = {
        {((float)x + 0.5f) / (float)source->width, ((float)y + 0.5f) / (float)source->height}};
    draw_triangle(loaded, texture, (vec2s[]){uv, uv, uv}, 2);
    return drawn_at(loaded, 0, 0);
}
