#include "usual_loop.h"

enum { MAX_TRIANGLES = 8192, MAX_RUNS = 1024 };

typedef struct triangle {
    uint16_t positions[3], shades[3];
    uint32_t uvs[3]; // with the palette and the page in place
} triangle;

typedef struct run {
    uint32_t node;
    const triangle *first, *end;
    const gtl_color *tints; // by shade, or null
    uint32_t tint;
    bool smooth, textured, two_sided;
} run;

static triangle triangles[MAX_TRIANGLES], *next_triangle = triangles;
static run runs[MAX_RUNS], *next_run = runs;

static void add_triangle(const gtl_pack *pack, const gtl_cluster *cluster, uint32_t index,
                         const uint8_t corners[3]) {
    const gtl_face *face = &pack->geometry.faces[cluster->first_face + index];
    const gtl_material *material = &pack->geometry.materials[cluster->material];
    const uint32_t attributes[3] = {material->palette, material->page, 0};
    for (int i = 0; i < 3; i++) {
        next_triangle->positions[i] =
            (uint16_t)(cluster->first_position + face->positions[corners[i]]);
        next_triangle->shades[i] = (uint16_t)(cluster->first_normal + face->shades[corners[i]]);
        if (cluster->flags & GTL_CLUSTER_HAS_UVS) {
            gtl_uv uv = pack->geometry.uvs[cluster->first_uvs + index].corners[corners[i]];
            next_triangle->uvs[i] = (uv.u + material->uv_offset.u) |
                                    (uint32_t)(uv.v + material->uv_offset.v) << 8 |
                                    attributes[i] << 16;
        }
    }
    next_triangle++;
}

static void add_run(const gtl_pack *pack, uint32_t node, const gtl_cluster *cluster, bool smooth) {
    const gtl_material *material = &pack->geometry.materials[cluster->material];
    uint32_t first = smooth ? 0 : cluster->smooth_face_count;
    uint32_t count = smooth ? cluster->smooth_face_count : cluster->flat_face_count;
    *next_run = (run){
        .node = node,
        .first = next_triangle,
        .tints = cluster->flags & GTL_CLUSTER_TINTED
                     ? pack->geometry.tints + cluster->first_tint - cluster->first_normal
                     : NULL,
        .tint = gtl_color_word(material->color),
        .smooth = smooth,
        .textured = cluster->flags & GTL_CLUSTER_HAS_UVS,
        .two_sided =
            material->flags & GTL_MATERIAL_TWO_SIDED && !(cluster->flags & GTL_CLUSTER_SOLID),
    };
    for (uint32_t i = first; i < first + count; i++) {
        const uint8_t *positions = pack->geometry.faces[cluster->first_face + i].positions;
        add_triangle(pack, cluster, i, (const uint8_t[]){0, 1, 2});
        if (positions[3] != positions[2]) {
            add_triangle(pack, cluster, i, (const uint8_t[]){2, 1, 3});
        }
    }
    next_run->end = next_triangle;
    next_run += count > 0;
}

void usual_loop_prepare(const gtl_pack *pack) {
    for (uint32_t node = 0; node < pack->node_count; node++) {
        for (uint32_t i = 0; i < pack->nodes[node].mesh_count; i++) {
            gtl_mesh mesh = gtl_pack_mesh_at(pack, pack->nodes[node].first_mesh + i);
            for (uint32_t j = 0; j < 2 * mesh.cluster_count; j++) {
                add_run(pack, node, &mesh.clusters[j / 2], j % 2);
            }
        }
    }
}

#define LOAD(reg, word) __asm__ volatile("lwc2 $%1, %0" : : "m"(word), "i"(reg))
#define STORE(reg, word) __asm__ volatile("swc2 $%1, %0" : "=m"(word) : "i"(reg))
#define LOAD_VECTOR(reg, vector)                                                                   \
    do {                                                                                           \
        LOAD(reg, (vector).x);                                                                     \
        LOAD((reg) + 1, (vector).z);                                                               \
    } while (0)

static inline __attribute__((always_inline)) uint32_t draw_run(gtl_gte *gte, const gtl_pack *pack,
                                                               gtl_draw_list *list, const run *of,
                                                               bool smooth, bool textured,
                                                               bool tinted, bool two_sided) {
    const gtl_vec3 *positions = pack->geometry.positions, *normals = pack->geometry.normals;
    const gtl_color *tints = of->tints;
    const uint32_t command = (0x20u | (smooth ? 0x10 : 0) | (textured ? 4 : 0)) << 24;
    const uint32_t stride = 1u + smooth + textured, length = 3 * stride + !smooth;
    uint32_t *table = list->table, *packet = list->next, slot_count = list->slot_count, drawn = 0;
    gtl_gte_write(gte, GTL_RGBC, of->tint | command);
    for (const triangle *each = of->first, *end = of->end; each != end; each++) {
        LOAD_VECTOR(GTL_VXY0, positions[each->positions[0]]);
        LOAD_VECTOR(GTL_VXY1, positions[each->positions[1]]);
        LOAD_VECTOR(GTL_VXY2, positions[each->positions[2]]);
        gtl_gte_start(gte, GTL_RTPT);
        gtl_gte_start(gte, GTL_NCLIP);
        int32_t area = (int32_t)gtl_gte_result(gte, GTL_MAC0);
        if (two_sided ? area == 0 : area <= 0) {
            continue;
        }
        gtl_gte_start(gte, GTL_AVSZ3);
        uint32_t slot = gtl_gte_result(gte, GTL_OTZ) >> 4;
        if (slot >= slot_count) {
            continue;
        }
        STORE(GTL_SXY0, packet[2]);
        STORE(GTL_SXY1, packet[2 + stride]);
        STORE(GTL_SXY2, packet[2 + 2 * stride]);
        if (smooth && !tinted) {
            LOAD_VECTOR(GTL_VXY0, normals[each->shades[0]]);
            LOAD_VECTOR(GTL_VXY1, normals[each->shades[1]]);
            LOAD_VECTOR(GTL_VXY2, normals[each->shades[2]]);
            gtl_gte_start(gte, GTL_NCCT);
        } else {
            for (int i = 0; i < (smooth ? 3 : 1); i++) {
                if (tinted) {
                    uint32_t tint = gtl_color_word(tints[each->shades[i]]) | command;
                    (void)gtl_gte_result(gte, GTL_RGB2); // waits for the corner before
                    gtl_gte_write(gte, GTL_RGBC, tint);
                }
                LOAD_VECTOR(GTL_VXY0, normals[each->shades[i]]);
                gtl_gte_start(gte, GTL_NCCS);
            }
        }
        if (textured) {
            packet[3] = each->uvs[0];
            packet[3 + stride] = each->uvs[1];
            packet[3 + 2 * stride] = each->uvs[2];
        }
        packet[0] = length << 24 | table[slot];
        table[slot] = (uintptr_t)packet & GTL_LINK_END;
        if (smooth) {
            STORE(GTL_RGB0, packet[1]);
            STORE(GTL_RGB1, packet[1 + stride]);
        }
        STORE(GTL_RGB2, packet[smooth ? 1 + 2 * stride : 1]);
        packet += 1 + length;
        drawn++;
    }
    list->next = packet;
    return drawn;
}

// One function for each kind, so that each gets all the registers.
#define EACH_KIND(X)                                                                               \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define DEFINE_LOOP(kind)                                                                          \
    static uint32_t loop_##kind(gtl_gte *gte, const gtl_pack *pack, gtl_draw_list *list,           \
                                const run *of) {                                                   \
        return draw_run(gte, pack, list, of, (kind)&1, (kind)&2, (kind)&4, (kind)&8);              \
    }
#define NAME_LOOP(kind) loop_##kind,
EACH_KIND(DEFINE_LOOP)

uint32_t usual_loop_draw(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                         gtl_draw_list *list) {
    static uint32_t (*const loops[])(gtl_gte *, const gtl_pack *, gtl_draw_list *,
                                     const run *) = {EACH_KIND(NAME_LOOP)};
    uint32_t drawn = 0;
    for (const run *each = runs; each != next_run; each++) {
        if (each == runs || each->node != each[-1].node) {
            gtl_view_load(gte, view, &pack->nodes[each->node].rest);
        }
        int kind =
            each->smooth | each->textured << 1 | (each->tints != NULL) << 2 | each->two_sided << 3;
        drawn += loops[kind](gte, pack, list, each);
    }
    return drawn;
}
