#include "face/mapped.h"

void gtl_draw_mapped_faces(gtl_gte *gte, face_run *run, mapped_faces *list) {
    if (!list->count) {
        return;
    }
    const gtl_geometry *geometry = run->geometry;
    gtl_geometry own;
    own.positions = geometry->positions;
    own.faces = list->faces;
    own.uvs = list->uvs;
    own.nudges = list->biases;
    own.splits = list->splits;
    gtl_cluster part;
    copy_words(&part, list->from, offsetof(gtl_cluster, first_normal) / 4);
    part.smooth_face_count = (uint8_t)list->smooth_count;
    part.flat_face_count = (uint8_t)(list->count - list->smooth_count);
    part.first_face = part.first_uvs = part.first_nudge = part.first_splits = 0;
    part.longest_edge = list->from->longest_edge;
    run->geometry = &own;
    if (list->cut) {
        gtl_stages.clipping->draw_marked_faces(gte, list->cut, run, &part);
        list->out_of_view += run->out_of_view;
    } else {
        draw_plain_faces(gte, run, &part);
    }
    run->geometry = geometry;
    list->count = list->smooth_count = 0;
}

ALWAYS_INLINE void append(mapped_faces *list, uint32_t positions, uint32_t shades,
                          uint32_t first_uvs, uint32_t last_uvs, int16_t bias, uint32_t splits) {
    const uint32_t at = list->count++;
    aliased_word *face = (aliased_word *)&list->faces[at], *uvs = (aliased_word *)&list->uvs[at];
    face[0] = positions, face[1] = shades;
    uvs[0] = first_uvs, uvs[1] = last_uvs;
    list->biases[at] = bias;
    list->splits[at] = (uint8_t)splits;
}

// The two halves of a creased quad differ in the texels of the corners that they share.
RARE void append_halves(mapped_faces *list, uint32_t positions, uint32_t shades, int16_t bias,
                        uint32_t splits) {
    const uint32_t border = GTL_SPLIT_0_1 | GTL_SPLIT_1_3 | GTL_SPLIT_3_2 | GTL_SPLIT_2_0;
    const uint32_t crease = (splits & border) == border ? GTL_SPLIT_1_2 : 0;
    const uint32_t b = positions >> 8 & 0xFF, c = positions >> 16 & 0xFF;
    const uint32_t first = shades & 0xFF, second = shades >> 24;
    const uint32_t first_uvs = list->texels[first] * 0x10001u,
                   second_uvs = list->texels[second] * 0x10001u;
    append(list, (positions & 0xFFFFFF) | c << 24, first * 0x01010101u, first_uvs, first_uvs, bias,
           (splits & (GTL_SPLIT_0_1 | GTL_SPLIT_2_0)) | crease);
    append(list, positions >> 24 | c << 8 | b * 0x01010000u, second * 0x01010101u, second_uvs,
           second_uvs, bias,
           (splits & GTL_SPLIT_3_2 ? GTL_SPLIT_0_1 : 0) |
               (splits & GTL_SPLIT_1_3 ? GTL_SPLIT_2_0 : 0) | crease);
}

void gtl_add_mapped_face(gtl_gte *gte, face_run *run, mapped_faces *list, uint32_t index) {
    if (list->count + 2 > MAPPED_FACES) {
        gtl_draw_mapped_faces(gte, run, list);
    }
    const gtl_cluster *from = list->from;
    const aliased_word *face = (const aliased_word *)face_of(run, from, index);
    const uint32_t positions = whole_word(face[0]), shades = whole_word(face[1]);
    const int16_t bias = nudge_of(run, from, index);
    const uint32_t splits =
        from->flags & GTL_CLUSTER_SPLITS ? run->geometry->splits[from->first_splits + index] : 0;
    const uint16_t *texels = list->texels;
    if (index < from->smooth_face_count) {
        list->smooth_count++;
        append(list, positions, shades, paired(texels[shades & 0xFF], texels[shades >> 8 & 0xFF]),
               paired(texels[shades >> 16 & 0xFF], texels[shades >> 24]), bias, splits);
    } else if ((shades ^ shades >> 16) & 0xFF && (positions ^ positions >> 8) & 0xFF0000) {
        append_halves(list, positions, shades, bias, splits);
    } else {
        const uint32_t uvs = texels[shades & 0xFF] * 0x10001u;
        append(list, positions, shades, uvs, uvs, bias, splits);
    }
}
