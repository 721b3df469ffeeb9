#include <gtelight/pack.h>

#include "freestanding.h"
#include "math/fixed.h"
#include "pack/arrays.h"

// A change to any of these is a new version of the format.
GTL_STATIC_ASSERT(sizeof(gtl_pack_header) == 320 && sizeof(gtl_shine) == 1040 &&
                      sizeof(gtl_node) == 84 && sizeof(gtl_pack_mesh) == 28 &&
                      sizeof(gtl_cluster) == 56 && sizeof(gtl_material) == 20 &&
                      sizeof(gtl_face) == 8 && sizeof(gtl_face_uvs) == 8 &&
                      sizeof(gtl_light) == 16 && sizeof(gtl_pack_texture) == 12,
                  "the pack format");

static bool lies_within(uint32_t first, uint32_t count, uint32_t total) {
    return first <= total && count <= total - first;
}

// The arrays follow each other in order, without overlap.
static bool place_array(const gtl_pack_header *header, gtl_pack_array array, uint32_t element_size,
                        uint32_t *end) {
    if (array.offset < *end || array.offset % 4 || array.offset > header->size ||
        array.count > (header->size - array.offset) / element_size) {
        return false;
    }
    *end = array.offset + array.count * element_size;
    return true;
}

static bool arrays_are_sound(const gtl_pack_header *header) {
    uint32_t end = sizeof *header;
#define PLACE(name, type) &&place_array(header, header->name, sizeof(type), &end)
    return true GTL_PACK_ARRAYS(PLACE);
}

static bool nodes_are_sound(const gtl_pack_header *header) {
    uint32_t name_bytes = header->names.count;
    if (name_bytes && pack_names(header)[name_bytes - 1] != '\0') {
        return false;
    }
    for (uint32_t i = 0; i < header->nodes.count; i++) {
        const gtl_node *node = &pack_nodes(header)[i];
        if (node->parent < GTL_NO_NODE || node->parent >= (int32_t)i || node->name >= name_bytes ||
            !lies_within(node->first_mesh, node->mesh_count, header->meshes.count)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < header->meshes.count; i++) {
        const gtl_pack_mesh *mesh = &pack_meshes(header)[i];
        if (!lies_within(mesh->first_cluster, mesh->cluster_count, header->clusters.count)) {
            return false;
        }
    }
    return true;
}

static bool cluster_ranges_are_sound(const gtl_pack_header *header, const gtl_cluster *cluster) {
    uint32_t faces = (uint32_t)cluster->smooth_face_count + cluster->flat_face_count;
    uint32_t shades = cluster->shade_count, flags = cluster->flags;
#define OPTIONAL(flag, first, length, array)                                                       \
    lies_within(cluster->first, flags &(flag) ? (length) : 0, header->array.count)
    return cluster->position_count && cluster->position_count <= GTL_CLUSTER_MAX_POSITIONS &&
           shades && shades <= GTL_CLUSTER_MAX_SHADES &&
           cluster->material < header->materials.count &&
           (!(flags & GTL_CLUSTER_SHADE_PER_POSITION) ||
            (shades == cluster->position_count && !cluster->flat_face_count)) &&
           (!(flags & GTL_CLUSTER_FACETED) || !cluster->smooth_face_count) &&
           lies_within(cluster->first_position, cluster->position_count, header->positions.count) &&
           lies_within(cluster->first_normal, shades, header->normals.count) &&
           lies_within(cluster->first_face, faces, header->faces.count) &&
           OPTIONAL(GTL_CLUSTER_TINTED, first_tint, shades, tints) &&
           OPTIONAL(GTL_CLUSTER_BAKED, first_baked, shades, baked) &&
           OPTIONAL(GTL_CLUSTER_HAS_UVS, first_uvs, faces, uvs) &&
           OPTIONAL(GTL_CLUSTER_NUDGED, first_nudge, faces, nudges) &&
           OPTIONAL(GTL_CLUSTER_SPLITS, first_splits, faces, splits);
}

static bool inheritance_is_sound(const gtl_pack_header *header, const gtl_cluster *cluster) {
    uint32_t count = cluster->inherited_count;
    return !count || (cluster->flags & GTL_CLUSTER_SHADE_PER_POSITION && count % 3 == 0 &&
                      count < cluster->position_count && cluster != pack_clusters(header) &&
                      count <= cluster[-1].position_count);
}

// Its bounds are not checked: wrong ones can only make polygons that the GPU drops.
static bool cluster_is_sound(const gtl_pack_header *header, const gtl_cluster *cluster) {
    if (!cluster_ranges_are_sound(header, cluster) || !inheritance_is_sound(header, cluster)) {
        return false;
    }
    const gtl_vec3 *normals = &pack_normals(header)[cluster->first_normal];
    for (int i = 0; cluster->flags & GTL_CLUSTER_ANCHORED && i < cluster->shade_count; i++) {
        if ((uint16_t)normals[i].pad >= cluster->position_count) {
            return false;
        }
    }
    const gtl_face *faces = &pack_faces(header)[cluster->first_face];
    for (int i = 0; i < cluster->smooth_face_count + cluster->flat_face_count; i++) {
        for (int corner = 0; corner < 4; corner++) {
            if (faces[i].positions[corner] >= cluster->position_count ||
                faces[i].shades[corner] >= cluster->shade_count) {
                return false;
            }
        }
    }
    return true;
}

// Words that reach the GPU as they stand must be the commands that they claim to be. A material's
// shine must exist.
static bool gpu_words_are_sound(const gtl_pack_header *header) {
    for (uint32_t i = 0; i < header->materials.count; i++) {
        uint32_t window = pack_materials(header)[i].window;
        if (pack_materials(header)[i].shine > header->shines.count ||
            (window && window >> 24 != GTL_GP0_TEXTURE_WINDOW >> 24)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < header->textures.count; i++) {
        const gtl_pack_texture *texture = &pack_textures(header)[i];
        gtl_rect rect = texture->rect;
        uint32_t pixels = (uint32_t)rect.width * rect.height;
        if (!pixels || pixels % 2 || !lies_within((uint32_t)rect.x, rect.width, 1024) ||
            !lies_within((uint32_t)rect.y, rect.height, 512) ||
            !lies_within(texture->first_word, pixels / 2, header->texels.count)) {
            return false;
        }
    }
    return header->scene.draw_mode >> 24 == GTL_GP0_DRAW_MODE >> 24;
}

static bool source_is_sound(const gtl_light_source *source) {
    gtl_point at = source->position;
    return !((magnitude(at.x) | magnitude(at.y) | magnitude(at.z)) >> 29) &&
           source->range <= INT32_MAX && source->type <= GTL_LAMP_SPOT;
}

static bool sources_are_sound(const gtl_pack_header *header) {
    for (uint32_t i = 0; i < header->sources.count; i++) {
        if (!source_is_sound(&pack_sources(header)[i])) {
            return false;
        }
    }
    return source_is_sound(&header->scene.torch);
}

static gtl_status validate(const gtl_pack_header *header, size_t size) {
    if (size >= 4 && header->magic != GTL_PACK_MAGIC) {
        return GTL_PACK_UNKNOWN;
    }
    if (size >= 8 && header->version != GTL_PACK_VERSION) {
        return header->version ? GTL_PACK_NEWER : GTL_PACK_DAMAGED;
    }
    if (size < sizeof *header || size < header->size) {
        return GTL_PACK_CUT_OFF;
    }
    bool sound = header->scene.slot_count >= 1 && header->scene.slot_count <= UINT16_MAX &&
                 arrays_are_sound(header) && nodes_are_sound(header) &&
                 gpu_words_are_sound(header) && sources_are_sound(header);
    for (uint32_t i = 0; sound && i < header->clusters.count; i++) {
        sound = cluster_is_sound(header, &pack_clusters(header)[i]);
    }
    return sound ? GTL_OK : GTL_PACK_DAMAGED;
}

gtl_status gtl_pack_open(gtl_pack *pack, const void *bytes, size_t size) {
    if ((uintptr_t)bytes % 4) {
        return GTL_PACK_MISALIGNED;
    }
    const gtl_pack_header *header = bytes;
    gtl_status status = validate(header, size);
    if (status != GTL_OK) {
        return status;
    }
    pack->header = header;
    pack->scene = &header->scene;
    pack->nodes = pack_nodes(header);
    pack->node_count = header->nodes.count;
    pack->geometry.positions = pack_positions(header);
    pack->geometry.normals = pack_normals(header);
    pack->geometry.tints = pack_tints(header);
    pack->geometry.baked = pack_baked(header);
    pack->geometry.splits = pack_splits(header);
    pack->geometry.faces = pack_faces(header);
    pack->geometry.uvs = pack_uvs(header);
    pack->geometry.nudges = pack_nudges(header);
    pack->geometry.materials = pack_materials(header);
    pack->geometry.shines = pack_shines(header);
    pack->material_count = header->materials.count;
    pack->lights = pack_lights(header);
    pack->light_count = header->lights.count;
    pack->sources = pack_sources(header);
    pack->source_count = header->sources.count;
    pack->texture_count = header->textures.count;
    pack->resident_size = header->texels.offset;
    return GTL_OK;
}
