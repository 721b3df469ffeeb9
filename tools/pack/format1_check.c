// What a pack of format 1 must satisfy before anything follows its indices. The words for the GPU,
// the lights and the scene hold no index, so gtl_pack_open checks them after the upgrade.
#include <gtelight/pack_format.h>

#include "pack/format1_records.h"

static bool fits(uint64_t first, uint64_t count, format1_array array) {
    return first + count <= array.count;
}

static bool find_arrays(format1_pack *pack, const uint8_t *file) {
    const format1_header *header = pack->header;
    uint64_t end = sizeof *header;
    bool ordered = true;
#define FOLLOW(name, element)                                                                      \
    ordered &= header->name.offset >= end && header->name.offset % 4 == 0;                         \
    end = header->name.offset + (uint64_t)header->name.count * sizeof(element);
    FORMAT1_ARRAYS(FOLLOW)
    if (!ordered || end > header->size) {
        return false;
    }
#define POINT(name, element) pack->name = (const element *)(file + header->name.offset);
    FORMAT1_ARRAYS(POINT)
    return true;
}

static uint32_t faces_of(const format1_cluster *cluster) {
    return (uint32_t)cluster->smooth_face_count + cluster->flat_face_count;
}

static bool streams_fit(const format1_header *header, const format1_cluster *cluster) {
    uint32_t faces = faces_of(cluster), shades = cluster->shade_count;
    const struct {
        bool present;
        uint32_t first, count;
        format1_array array;
    } streams[] = {
        {true, cluster->material, 1, header->materials},
        {true, cluster->first_position, cluster->position_count, header->positions},
        {true, cluster->first_normal, shades, header->normals},
        {true, cluster->first_face, faces, header->faces},
        {cluster->flags & FORMAT1_TINTED, cluster->first_tint, shades, header->tints},
        {cluster->flags & FORMAT1_BAKED, cluster->first_baked, shades, header->baked},
        {cluster->flags & FORMAT1_HAS_UVS, cluster->first_uvs, faces, header->uvs},
        {cluster->flags & FORMAT1_NUDGED, cluster->first_nudge, faces, header->nudges},
        {cluster->flags & FORMAT1_SPLITS, cluster->first_splits, faces, header->splits},
    };
    bool all = true;
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        all &= fits(streams[i].first, streams[i].present ? streams[i].count : 0, streams[i].array);
    }
    return all;
}

static bool promises_hold(const format1_pack *pack, const format1_cluster *cluster) {
    uint32_t positions = cluster->position_count, inherited = cluster->inherited_count;
    bool paired = cluster->flags & FORMAT1_SHADE_PER_POSITION;
    if ((paired && (cluster->shade_count != positions || cluster->flat_face_count)) ||
        (cluster->flags & FORMAT1_FACETED && cluster->smooth_face_count)) {
        return false;
    }
    return !inherited || (paired && inherited % 3 == 0 && inherited < positions &&
                          cluster != pack->clusters && inherited <= cluster[-1].position_count);
}

static bool indices_fit(const format1_pack *pack, const format1_cluster *cluster) {
    uint32_t positions = cluster->position_count, shades = cluster->shade_count;
    bool all =
        positions && positions <= FORMAT1_MAX_POSITIONS && shades && shades <= FORMAT1_MAX_SHADES;
    for (uint32_t i = 0; cluster->flags & FORMAT1_ANCHORED && i < shades; i++) {
        all &= (uint16_t)pack->normals[cluster->first_normal + i].pad < positions;
    }
    for (uint32_t i = 0; i < 4 * faces_of(cluster); i++) {
        const format1_face *face = &pack->faces[cluster->first_face + i / 4];
        all &= face->positions[i % 4] < positions && face->shades[i % 4] < shades;
    }
    return all;
}

static bool clusters_are_valid(const format1_pack *pack) {
    uint64_t faces = 0;
    for (uint32_t i = 0; i < pack->header->clusters.count; i++) {
        const format1_cluster *cluster = &pack->clusters[i];
        faces += faces_of(cluster);
        if (!fits(0, faces, pack->header->faces) || !streams_fit(pack->header, cluster) ||
            !promises_hold(pack, cluster) || !indices_fit(pack, cluster)) {
            return false;
        }
    }
    return true;
}

static bool meshes_are_valid(const format1_pack *pack) {
    uint64_t clusters = 0;
    bool all = true;
    for (uint32_t i = 0; i < pack->header->meshes.count; i++) {
        all &= fits(pack->meshes[i].first_cluster, pack->meshes[i].cluster_count,
                    pack->header->clusters);
        clusters += pack->meshes[i].cluster_count;
    }
    return all && fits(0, clusters, pack->header->clusters);
}

static uint64_t steps_to_draw(const format1_pack *pack, const format1_mesh *mesh) {
    uint64_t steps = 1;
    for (uint32_t i = 0; i < mesh->cluster_count; i++) {
        const format1_cluster *cluster = &pack->clusters[mesh->first_cluster + i];
        steps += 1 + faces_of(cluster) + (cluster->position_count + cluster->shade_count) / 8u;
    }
    return steps;
}

static bool nodes_are_valid(const format1_pack *pack) {
    const format1_header *header = pack->header;
    uint64_t steps = 0;
    for (uint32_t i = 0; i < header->nodes.count; i++) {
        const format1_node *node = &pack->nodes[i];
        if (node->parent < -1 || node->parent >= (int64_t)i ||
            !fits(node->name, 1, header->names) ||
            !fits(node->first_mesh, node->mesh_count, header->meshes)) {
            return false;
        }
        for (uint32_t j = 0; j < node->mesh_count; j++) {
            steps += steps_to_draw(pack, &pack->meshes[node->first_mesh + j]);
            if (steps > GTL_PACK_MAX_STEPS) {
                return false;
            }
        }
    }
    return !header->names.count || pack->names[header->names.count - 1] == '\0';
}

static bool materials_are_valid(const format1_pack *pack) {
    const format1_header *header = pack->header;
    bool all = true;
    for (uint32_t i = 0; i < header->materials.count; i++) {
        all &= fits(0, pack->materials[i].shine, header->shines);
    }
    uint64_t words = 0;
    for (uint32_t i = 0; i < header->textures.count; i++) {
        gtl_rect rect = pack->textures[i].rect;
        uint32_t pixels = (uint32_t)rect.width * rect.height;
        all &= pixels && pixels % 2 == 0 && rect.x >= 0 && rect.x + rect.width <= 1024 &&
               rect.y >= 0 && rect.y + rect.height <= 512 &&
               fits(pack->textures[i].first_word, pixels / 2, header->texels);
        words += pixels / 2;
    }
    return all && fits(0, words, header->texels);
}

gtl_status format1_open(format1_pack *pack, bytes file) {
    const format1_header *header = pack->header = (const format1_header *)file.data;
    if (file.size < sizeof *header || file.size < header->size) {
        return GTL_PACK_CUT_OFF;
    }
    if (header->magic != GTL_PACK_MAGIC || header->version != 1) {
        return GTL_PACK_UNKNOWN;
    }
    return find_arrays(pack, file.data) && clusters_are_valid(pack) && meshes_are_valid(pack) &&
                   nodes_are_valid(pack) && materials_are_valid(pack)
               ? GTL_OK
               : GTL_PACK_DAMAGED;
}
