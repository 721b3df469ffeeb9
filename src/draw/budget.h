// The most words of packets that one draw call can add.
#ifndef SRC_DRAW_BUDGET_H
#define SRC_DRAW_BUDGET_H

#include <gtelight/mesh.h>

// Start from zero.
typedef struct packet_budget {
    size_t whole_words;   // with no face cut
    size_t pieces;        // that cutting could make if nothing limited it
    uint32_t piece_words; // of the costliest
} packet_budget;

void gtl_budget_add(packet_budget *budget, const gtl_view_def *def, const gtl_mesh *mesh,
                    const gtl_draw_options *options);
size_t gtl_budget_words(const packet_budget *budget);

#endif
