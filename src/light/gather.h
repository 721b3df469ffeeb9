// What the two versions of gtl_light_rig_gather share: gather.c, and the console's cop2/gather.S.
#ifndef SRC_LIGHT_GATHER_H
#define SRC_LIGHT_GATHER_H

// A blend takes no more leftovers once its weight has more bits than this, which is the weight of
// 21 white lights, so that its products fit a word.
#define FULL_WEIGHT_BITS 16

// Of a rival's share of the leftovers. With so few, even directions eight times too long fit a
// word.
#define SHARE_BITS 10

#define GATHER_BASE 0
#define GATHER_SOURCES 4
#define GATHER_COUNT 8
#define GATHER_CENTRE 12
#define GATHER_RADIUS 24
#define GATHER_LEFT_OUT 28

#define SOURCE_POSITION 0
#define SOURCE_RANGE 12
#define SOURCE_TO_LIGHT 16
#define SOURCE_COLOR 24
#define SOURCE_TYPE 30
#define SOURCE_FLAGS 31
#define SOURCE_SIZE 36
#define TYPE_SPOT 2

#define RIG_LIGHT_COLOR 8
#define RIG_LIGHT_SIZE 16
#define RIG_AMBIENT 48

#ifndef __ASSEMBLER__
#include <gtelight/sources.h>

#include "cop2/offsets.h"
#include "math/matrix_words.h"

// From 0 to GTL_ONE.
ALWAYS_INLINE int32_t ratio(uint32_t part, uint32_t whole) {
    if (part >= whole) {
        return GTL_ONE;
    }
    while (whole >> 20) {
        part >>= 4, whole >>= 4;
    }
    return (int32_t)(part * GTL_ONE / whole);
}

// How much of a spot's light an object gets, of GTL_ONE. `way` is the direction from the object to
// the spot. The assembly keeps values in the GTE meanwhile, so this may change only IR0 to IR3,
// MAC1 to MAC3, LZCS and FLAG.
int32_t gtl_cone_strength(gtl_gte *gte, const gtl_light_source *spot, const gtl_vec3 *way,
                          uint32_t distance, uint32_t radius);

#if GTL_CONSOLE
ASSERT_OFFSET(gtl_gather_def, base, GATHER_BASE);
ASSERT_OFFSET(gtl_gather_def, sources, GATHER_SOURCES);
ASSERT_OFFSET(gtl_gather_def, source_count, GATHER_COUNT);
ASSERT_OFFSET(gtl_gather_def, centre, GATHER_CENTRE);
ASSERT_OFFSET(gtl_gather_def, radius, GATHER_RADIUS);
ASSERT_OFFSET(gtl_gather_def, left_out_flags, GATHER_LEFT_OUT);
ASSERT_OFFSET(gtl_light_source, position, SOURCE_POSITION);
ASSERT_OFFSET(gtl_light_source, range, SOURCE_RANGE);
ASSERT_OFFSET(gtl_light_source, to_light, SOURCE_TO_LIGHT);
ASSERT_OFFSET(gtl_light_source, color, SOURCE_COLOR);
ASSERT_OFFSET(gtl_light_source, type, SOURCE_TYPE);
ASSERT_OFFSET(gtl_light_source, flags, SOURCE_FLAGS);
ASSERT_OFFSET(gtl_light_rig, lights[1].color, RIG_LIGHT_SIZE + RIG_LIGHT_COLOR);
ASSERT_OFFSET(gtl_light_rig, ambient, RIG_AMBIENT);
_Static_assert(sizeof(gtl_light_source) == SOURCE_SIZE, "size");
_Static_assert(GTL_LAMP_DIRECTIONAL == 0 && GTL_LAMP_SPOT == TYPE_SPOT, "types");
#endif
#endif

#endif
