// Loading, saving and restoring groups of GTE registers.
#ifndef GTELIGHT_GTE_STATE_H
#define GTELIGHT_GTE_STATE_H

#include <gtelight/gte.h>

GTL_BEGIN_DECLS

// `first` is GTL_VXY0, GTL_VXY1 or GTL_VXY2.
#define gtl_gte_load_vector(gte, first, vector)                                                    \
    do {                                                                                           \
        const gtl_vec3_words gtl_words_ = gtl_vec3_to_words(vector);                               \
        gtl_gte_write(gte, first, gtl_words_.xy);                                                  \
        gtl_gte_write(gte, (first) + 1, gtl_words_.z);                                             \
    } while (0)

// `first` is GTL_RT, GTL_LLM or GTL_LCM.
#define gtl_gte_load_matrix(gte, first, matrix)                                                    \
    do {                                                                                           \
        const gtl_mat3 *gtl_m_ = (matrix);                                                         \
        gtl_gte_write(gte, first, gtl_pair_word(gtl_m_->m[0][0], gtl_m_->m[0][1]));                \
        gtl_gte_write(gte, (first) + 1, gtl_pair_word(gtl_m_->m[0][2], gtl_m_->m[1][0]));          \
        gtl_gte_write(gte, (first) + 2, gtl_pair_word(gtl_m_->m[1][1], gtl_m_->m[1][2]));          \
        gtl_gte_write(gte, (first) + 3, gtl_pair_word(gtl_m_->m[2][0], gtl_m_->m[2][1]));          \
        gtl_gte_write(gte, (first) + 4, (uint32_t)gtl_m_->m[2][2]);                                \
    } while (0)

// Changes RT and TR.
void gtl_transform_load(gtl_gte *gte, const gtl_transform *to_view);

// Changes OFX, OFY and H. `centre` is the pixel straight ahead.
static inline void gtl_projection_load(gtl_gte *gte, gtl_xy centre, uint16_t focal_length) {
    gtl_gte_write(gte, GTL_OFX, (uint32_t)centre.x << 16);
    gtl_gte_write(gte, GTL_OFY, (uint32_t)centre.y << 16);
    gtl_gte_write(gte, GTL_H, focal_length);
}

typedef struct gtl_gte_state {
    uint32_t registers[64];
} gtl_gte_state;

// After a restore, every register reads as it did at the save; LZCR follows from LZCS.
void gtl_gte_save(gtl_gte *gte, gtl_gte_state *state);
void gtl_gte_restore(gtl_gte *gte, const gtl_gte_state *state);

GTL_END_DECLS

#endif
