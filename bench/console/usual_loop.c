#include "usual_loop.h"

enum { MAX_POLYGONS = 8192, MAX_RUNS = 2048 };

typedef struct polygon {
    uint16_t positions[4], shades[4];
    uint32_t uvs[4]; // with the palette and the page in place
} polygon;

// Polygons of one kind and one material.
typedef struct run {
    uint32_t node;
    const polygon *first, *end;
    const gtl_color *tints; // by shade, or null
    uint32_t tint;
    uint32_t kind;
} run;

enum { SMOOTH = 1, TEXTURED = 2, TINTED = 4, TWO_SIDED = 8, QUADS = 16 };

static polygon polygons[MAX_POLYGONS], *next_polygon;
static run runs[MAX_RUNS], *next_run;

static void add_polygon(const gtl_pack *pack, const gtl_cluster *cluster, uint32_t index,
                        const uint8_t corners[4]) {
    const gtl_face *face = &pack->geometry.faces[cluster->first_face + index];
    const gtl_material *material = &pack->geometry.materials[cluster->material];
    const uint32_t attributes[4] = {material->palette, material->page, 0, 0};
    for (int i = 0; i < 4; i++) {
        next_polygon->positions[i] =
            (uint16_t)(cluster->first_position + face->positions[corners[i]]);
        next_polygon->shades[i] = (uint16_t)(cluster->first_normal + face->shades[corners[i]]);
        if (cluster->flags & GTL_CLUSTER_HAS_UVS) {
            gtl_uv uv = pack->geometry.uvs[cluster->first_uvs + index].corners[corners[i]];
            next_polygon->uvs[i] = (uv.u + material->uv_offset.u) |
                                   (uint32_t)(uv.v + material->uv_offset.v) << 8 |
                                   attributes[i] << 16;
        }
    }
    next_polygon++;
}

static void add_run(const gtl_pack *pack, uint32_t node, const gtl_cluster *cluster, uint32_t kind,
                    usual_faces faces) {
    const gtl_material *material = &pack->geometry.materials[cluster->material];
    uint32_t first = kind & SMOOTH ? 0 : cluster->smooth_face_count;
    uint32_t count = kind & SMOOTH ? cluster->smooth_face_count : cluster->flat_face_count;
    bool tinted = cluster->flags & GTL_CLUSTER_TINTED;
    bool two_sided =
        material->flags & GTL_MATERIAL_TWO_SIDED && !(cluster->flags & GTL_CLUSTER_SOLID);
    *next_run = (run){
        .node = node,
        .first = next_polygon,
        .tints = tinted ? pack->geometry.tints + cluster->first_tint - cluster->first_normal : NULL,
        .tint = gtl_color_word(material->color),
        .kind = kind | (cluster->flags & GTL_CLUSTER_HAS_UVS ? TEXTURED : 0) |
                (tinted ? TINTED : 0) | (two_sided ? TWO_SIDED : 0),
    };
    for (uint32_t i = first; i < first + count; i++) {
        const gtl_face *face = &pack->geometry.faces[cluster->first_face + i];
        bool paired = face->positions[3] != face->positions[2];
        bool quad =
            faces == USUAL_QUADS && paired && (kind & SMOOTH || face->shades[0] == face->shades[2]);
        if (quad == !!(kind & QUADS)) {
            add_polygon(pack, cluster, i, (const uint8_t[]){0, 1, 2, 3});
            if (paired && !quad) {
                add_polygon(pack, cluster, i, (const uint8_t[]){2, 1, 3, 3});
            }
        }
    }
    next_run->end = next_polygon;
    next_run += next_run->first != next_polygon;
}

void usual_loop_prepare(const gtl_pack *pack, usual_faces faces) {
    static const uint32_t kinds[] = {0, SMOOTH, QUADS, QUADS | SMOOTH};
    next_polygon = polygons;
    next_run = runs;
    for (uint32_t node = 0; node < pack->node_count; node++) {
        for (uint32_t i = 0; i < pack->nodes[node].mesh_count; i++) {
            gtl_mesh mesh = gtl_pack_mesh_at(pack, pack->nodes[node].first_mesh + i);
            for (uint32_t j = 0; j < 4 * mesh.cluster_count; j++) { // like with like, for the cache
                add_run(pack, node, &mesh.clusters[j % mesh.cluster_count],
                        kinds[j / mesh.cluster_count], faces);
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

#define INLINE static inline __attribute__((always_inline))

// Lights one corner. The colour of the corner before it, if `before` is given, is stored there.
INLINE void light_corner(gtl_gte *gte, const gtl_vec3 *normals, const gtl_color *tints,
                         uint32_t shade, uint32_t command, uint32_t *before, bool tinted) {
    const gtl_vec3 *normal = &normals[shade];
    uint32_t tint = tinted ? gtl_color_word(tints[shade]) | command : 0;
    if (before) {
        STORE(GTL_RGB2, *before);
    }
    if (tinted) {
        gtl_gte_write(gte, GTL_RGBC, tint);
    }
    LOAD_VECTOR(GTL_VXY0, *normal);
    gtl_gte_start(gte, GTL_NCCS);
}

INLINE uint32_t draw_run(gtl_gte *gte, const gtl_pack *pack, gtl_draw_list *list, const run *of,
                         uint32_t kind) {
    const bool smooth = kind & SMOOTH, textured = kind & TEXTURED, tinted = kind & TINTED,
               quads = kind & QUADS;
    const gtl_vec3 *positions = pack->geometry.positions, *normals = pack->geometry.normals;
    const gtl_color *tints = of->tints;
    const uint32_t command = (0x20u | (smooth ? 0x10 : 0) | (quads ? 8 : 0) | (textured ? 4 : 0))
                             << 24;
    const uint32_t corners = 3u + quads, stride = 1u + smooth + textured,
                   length = corners * stride + !smooth;
    uint32_t *table = list->table, *packet = list->next, slot_count = list->slot_count, drawn = 0;
    gtl_gte_write(gte, GTL_RGBC, of->tint | command);
    for (const polygon *each = of->first, *end = of->end; each != end; each++) {
        LOAD_VECTOR(GTL_VXY0, positions[each->positions[0]]);
        LOAD_VECTOR(GTL_VXY1, positions[each->positions[1]]);
        LOAD_VECTOR(GTL_VXY2, positions[each->positions[2]]);
        gtl_gte_start(gte, GTL_RTPT);
        gtl_gte_start(gte, GTL_NCLIP);
        int32_t area = (int32_t)gtl_gte_result(gte, GTL_MAC0);
        if (kind & TWO_SIDED ? area == 0 : area <= 0) {
            continue;
        }
        if (quads) {
            STORE(GTL_SXY0, packet[2]);
            LOAD_VECTOR(GTL_VXY0, positions[each->positions[3]]);
            gtl_gte_start(gte, GTL_RTPS);
            gtl_gte_start(gte, GTL_AVSZ4);
        } else {
            gtl_gte_start(gte, GTL_AVSZ3);
        }
        uint32_t slot = gtl_gte_result(gte, GTL_OTZ) >> 4;
        if (slot >= slot_count) {
            continue;
        }
        STORE(GTL_SXY0, packet[2 + (corners - 3) * stride]);
        STORE(GTL_SXY1, packet[2 + (corners - 2) * stride]);
        STORE(GTL_SXY2, packet[2 + (corners - 1) * stride]);
        if (smooth && !tinted) {
            LOAD_VECTOR(GTL_VXY0, normals[each->shades[0]]);
            LOAD_VECTOR(GTL_VXY1, normals[each->shades[1]]);
            LOAD_VECTOR(GTL_VXY2, normals[each->shades[2]]);
            gtl_gte_start(gte, GTL_NCCT);
        } else {
            light_corner(gte, normals, tints, each->shades[0], command, NULL, tinted);
        }
        if (textured) {
#pragma GCC unroll 4
            for (uint32_t i = 0; i < corners; i++) {
                packet[3 + i * stride] = each->uvs[i];
            }
        }
        packet[0] = length << 24 | table[slot];
        table[slot] = (uintptr_t)packet & GTL_LINK_END;
        if (smooth && !tinted) {
            STORE(GTL_RGB0, packet[1]);
            STORE(GTL_RGB1, packet[1 + stride]);
        }
        const uint32_t lit = smooth && !tinted ? 3 : 1, colors = smooth ? corners : 1;
#pragma GCC unroll 4
        for (uint32_t i = lit; i < colors; i++) {
            light_corner(gte, normals, tints, each->shades[i], command,
                         &packet[1 + (i - 1) * stride], tinted);
        }
        STORE(GTL_RGB2, packet[1 + (colors - 1) * stride]);
        packet += 1 + length;
        drawn += corners - 2;
    }
    list->next = packet;
    return drawn;
}

// One function for each kind, so that each gets all the registers.
// clang-format off
#define EACH_KIND(X)                                                                               \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)          \
    X(16) X(17) X(18) X(19) X(20) X(21) X(22) X(23) X(24) X(25) X(26) X(27) X(28) X(29) X(30) X(31)
// clang-format on
#define DEFINE_LOOP(kind)                                                                          \
    static uint32_t loop_##kind(gtl_gte *gte, const gtl_pack *pack, gtl_draw_list *list,           \
                                const run *of) {                                                   \
        return draw_run(gte, pack, list, of, kind);                                                \
    }
#define NAME_LOOP(kind) loop_##kind,
EACH_KIND(DEFINE_LOOP)

uint32_t usual_loop_draw(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                         const gtl_transform *place, gtl_draw_list *list) {
    static uint32_t (*const loops[])(gtl_gte *, const gtl_pack *, gtl_draw_list *,
                                     const run *) = {EACH_KIND(NAME_LOOP)};
    uint32_t drawn = 0;
    for (const run *each = runs; each != next_run; each++) {
        if (each == runs || each->node != each[-1].node) {
            gtl_view_load(gte, view, place ? place : &pack->nodes[each->node].rest);
        }
        drawn += loops[each->kind](gte, pack, list, each);
    }
    return drawn;
}
