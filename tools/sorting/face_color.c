#include "sorting/face_color.h"

static unsigned vram_pixel(const pack_builder *pack, unsigned x, unsigned y) {
    for (ptrdiff_t i = 0; i < arrlen(pack->textures); i++) {
        gtl_rect rect = pack->textures[i].rect;
        unsigned column = x - (unsigned)rect.x, row = y - (unsigned)rect.y;
        if (column < rect.width && row < rect.height) {
            unsigned index = row * rect.width + column;
            return pack->texels[pack->textures[i].first_word + index / 2] >> index % 2 * 16 &
                   0xFFFF;
        }
    }
    return 0;
}

// The window's mask is in bits 0-4 and its offset in bits 10-14, both in steps of 8 texels.
static unsigned in_window(unsigned coordinate, uint32_t window) {
    unsigned mask = (window & 31) * 8, offset = (window >> 10 & 31) * 8;
    return (coordinate & ~mask) | (offset & mask);
}

static unsigned texel(const pack_builder *pack, const gtl_material *material, unsigned u,
                      unsigned v) {
    unsigned page = material->page, palette = material->palette;
    unsigned bits = 4u << (page >> 7 & 3), per_pixel = 16 / bits;
    u = in_window(u + material->uv_offset.u, material->window);
    v = in_window(v + material->uv_offset.v, material->window >> 5);
    unsigned pixel = vram_pixel(pack, (page & 15) * 64 + u / per_pixel, (page >> 4 & 1) * 256 + v);
    if (per_pixel == 1) {
        return pixel;
    }
    unsigned entry = pixel >> u % per_pixel * bits & ((1u << bits) - 1);
    return vram_pixel(pack, (palette & 63) * 16 + entry, palette >> 6);
}

vec3s face_color(const pack_builder *pack, const gtl_cluster *cluster, uint32_t index) {
    const gtl_material *material = &pack->materials[cluster->material];
    uint8_t shade = pack->faces[cluster->first_face + index].shades[0];
    gtl_color tint = cluster->flags & GTL_CLUSTER_TINTED ? pack->tints[cluster->first_tint + shade]
                                                         : material->color;
    vec3s color = glms_vec3_divs((vec3s){{tint.r, tint.g, tint.b}}, 255);
    if (cluster->flags & GTL_CLUSTER_HAS_UVS) {
        const gtl_uv *uv = pack->uvs[cluster->first_uvs + index].corners;
        unsigned pixel =
            texel(pack, material, (unsigned)(uv[0].u + uv[1].u + uv[2].u + uv[3].u) / 4,
                  (unsigned)(uv[0].v + uv[1].v + uv[2].v + uv[3].v) / 4);
        for (int channel = 0; channel < 3; channel++) {
            color.raw[channel] *= (float)(pixel >> 5 * channel & 31) / 31;
        }
    }
    return color;
}
