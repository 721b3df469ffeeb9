#include "compile/materials.h"

#include <stdlib.h>
#include <string.h>

#include "base/unique.h"
#include "compile/true_light.h"

enum { FRAMES_WIDTH = 320, FRAMES_HEIGHT = 480 };

bool material_is_invisible(const scene_material *material) {
    return material->alpha_mode == ALPHA_BLEND
               ? material->alpha * 255 < FAINTEST_HALF
               : material->alpha_mode == ALPHA_CUTOUT && material->alpha < material->alpha_cutoff;
}

// The index of the request that serves this material, added if it is new.
static int request_for(const scene *world, const scene_material *material,
                       texture_request **requests) {
    texture_request wanted = {
        .source = &world->textures[material->texture],
        .wrap = {material->wrap[0], material->wrap[1]},
        .alpha_mode = material->alpha_mode,
        .alpha_cutoff = material->alpha_mode == ALPHA_CUTOUT
                            ? material->alpha_cutoff / fmaxf(material->alpha, FLT_EPSILON)
                            : 0,
        .transparency = material->alpha_mode == ALPHA_BLEND ? 1 - material->alpha : 0,
    };
    for (int i = 0; i < arrlen(*requests); i++) {
        const texture_request *known = &(*requests)[i];
        if (known->source == wanted.source && known->wrap[0] == wanted.wrap[0] &&
            known->wrap[1] == wanted.wrap[1] && known->alpha_mode == wanted.alpha_mode &&
            known->alpha_cutoff == wanted.alpha_cutoff &&
            known->transparency == wanted.transparency) {
            return i;
        }
    }
    arrput(*requests, wanted);
    return (int)arrlen(*requests) - 1;
}

// An array of the scene's parts, each once however many nodes show it.
static scene_part *distinct_parts(const scene *world) {
    scene_part *parts = NULL;
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        for (ptrdiff_t j = 0; j < arrlen(world->nodes[i].parts); j++) {
            arrput(parts, world->nodes[i].parts[j]);
        }
    }
    size_t count;
    uint32_t *ids = unique_ids(parts, arrlenu(parts), sizeof *parts, &count);
    for (ptrdiff_t i = 0; i < arrlen(parts); i++) {
        parts[ids[i]] = parts[i];
    }
    arrsetlen(parts, count);
    free(ids);
    return parts;
}

static texture_request *gather_requests(const scene *world, int *texture_of) {
    texture_request *requests = NULL;
    scene_part *parts = distinct_parts(world);
    for (ptrdiff_t i = 0; i < arrlen(parts); i++) {
        const scene_material *material = &world->materials[parts[i].material];
        const scene_mesh *mesh = &world->meshes[parts[i].mesh];
        if (material->texture != SCENE_NONE && !material_is_invisible(material)) {
            int request = texture_of[parts[i].material] = request_for(world, material, &requests);
            for (ptrdiff_t j = 0; j < arrlen(mesh->indices); j++) {
                arrput(requests[request].uvs, mesh->vertices[mesh->indices[j]].uv);
            }
        }
    }
    arrfree(parts);
    return requests;
}

material_table materials_at_full_size(const scene *world) {
    material_table table = {0};
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        arrput(table.texture_of, SCENE_NONE);
    }
    texture_request *requests = gather_requests(world, table.texture_of);
    for (ptrdiff_t i = 0; i < arrlen(requests); i++) {
        arrput(table.textures, texture_at_full_size(&requests[i]));
        arrfree(requests[i].uvs);
    }
    arrfree(requests);
    return table;
}

static void add_upload(pack_builder *pack, const vram_upload *upload) {
    vram_rect rect = upload->rect;
    gtl_pack_texture texture = {
        {(int16_t)rect.x, (int16_t)rect.y, (uint16_t)rect.width, (uint16_t)rect.height},
        (uint32_t)arrlen(pack->texels),
    };
    size_t words = (size_t)(rect.width * rect.height / 2);
    memcpy(arraddnptr(pack->texels, words), upload->pixels, words * sizeof(uint32_t));
    arrput(pack->textures, texture);
}

static gtl_material to_material(const scene_material *source, const placed_texture *texture) {
    gtl_material material = {
        .color = to_color(source->color),
        .flags = (uint16_t)((source->two_sided ? GTL_MATERIAL_TWO_SIDED : 0) |
                            (source->unlit ? GTL_MATERIAL_UNLIT : 0)),
    };
    if (texture ? texture->blends
                : source->alpha_mode == ALPHA_BLEND && source->alpha * 255 < FAINTEST_SOLID) {
        material.flags |= GTL_MATERIAL_BLENDED;
    }
    if (texture) {
        material.flags |= GTL_MATERIAL_TEXTURED;
        material.page = texture->page;
        material.palette = texture->palette;
        material.mask_palette = texture->mask_palette;
        material.window = texture->window;
        material.uv_offset = texture_offset(texture);
    }
    material.page |= source->additive ? GTL_PAGE_BLEND_ADD : 0;
    return material;
}

static void make_table(gtl_highlight_table *table, float shininess) {
    gtl_highlight_table_init_fixed(table,
                                   to_whole(shininess * GTL_ONE, 0, GTL_MAX_SHININESS * GTL_ONE));
}

// As gtl_material.shine. Equal ones are stored once.
static uint16_t add_shine(const scene_material *source, pack_builder *pack) {
    bool phong = source->specular == SPECULAR_PHONG;
    gtl_shine shine = {.color = to_color(source->specular_color),
                       .specular = phong ? GTL_SPECULAR_PHONG : GTL_SPECULAR_BLINN};
    make_table(phong ? &shine.table : &shine.other_table, source->shininess.phong);
    make_table(phong ? &shine.other_table : &shine.table, source->shininess.blinn);
    ptrdiff_t i = 0;
    while (i < arrlen(pack->shines) && memcmp(&pack->shines[i], &shine, sizeof shine) != 0) {
        i++;
    }
    if (i == arrlen(pack->shines)) {
        arrput(pack->shines, shine);
    }
    return (uint16_t)(i + 1);
}

bool compile_materials(const scene *world, const compile_options *options, pack_builder *pack,
                       material_table *out, report *log) {
    *out = (material_table){0};
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        arrput(out->texture_of, SCENE_NONE);
    }
    texture_request *requests = gather_requests(world, out->texture_of);

    // Two frames of 320 by 240, one above the other, or a single larger one. A fill works in
    // columns of 16.
    int frames_width = options->width > FRAMES_WIDTH ? (options->width + 15) & ~15 : FRAMES_WIDTH;
    const vram_rect beside_frames[] = {
        {frames_width, 0, VRAM_WIDTH - frames_width, VRAM_HEIGHT},
        {0, FRAMES_HEIGHT, frames_width, VRAM_HEIGHT - FRAMES_HEIGHT},
    };
    const vram_rect *areas = options->vram_count ? options->vram : beside_frames;
    size_t area_count = options->vram_count ? options->vram_count : COUNT_OF(beside_frames);
    texture_set set;
    bool fitted = texture_set_build(requests, arrlenu(requests), areas, area_count, &set, log);
    for (ptrdiff_t i = 0; i < arrlen(requests); i++) {
        arrfree(requests[i].uvs);
    }
    arrfree(requests);
    if (!fitted) {
        return false;
    }
    for (ptrdiff_t i = 0; i < arrlen(set.uploads); i++) {
        add_upload(pack, &set.uploads[i]);
    }
    out->textures = set.textures;
    set.textures = NULL;
    texture_set_free(&set);
    for (int i = 0; i < arrlen(world->materials); i++) {
        arrput(pack->materials, to_material(&world->materials[i], material_texture(out, i)));
        if (shows_highlight(world, &world->materials[i])) {
            pack->materials[i].shine = add_shine(&world->materials[i], pack);
        }
    }
    return true;
}
