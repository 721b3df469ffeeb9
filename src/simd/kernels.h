// The kernels, written once. An instruction set's file defines the following, then includes this.
//
//   KERNEL_SET, TARGET         the table's name, and the attribute that enables the instructions
//   LANES, lanes, ulanes       so many 32-bit integers, signed and not, with C's operators
//   vectors, matrix_row        LANES 16-bit vectors, and a row that is ready to multiply them
//   the functions that portable.c defines and describes
//
// A kernel makes short passes over a block of vertices. One long loop would leave the processor
// waiting on a chain of a hundred dependent cycles, with too few registers for its constants.
#ifndef SRC_SIMD_KERNELS_H
#define SRC_SIMD_KERNELS_H

#include "simd/passes.h"
#include "simd/surface_kernel.h"

// A batch's last block is up to LANES - 1 longer, so that none is shorter than LANES.
LANES_INLINE block block_at(const gtl_vertex_batch *batch, size_t first) {
    size_t left = batch->count - first;
    return (block){first, left < BLOCK_SIZE + LANES ? left : BLOCK_SIZE};
}

#define FOR_EACH_BLOCK(b, batch)                                                                   \
    for (block b = block_at(batch, 0); (b).count; (b) = block_at(batch, (b).first + (b).count))

LANES_INLINE void project_block(const gtl_gte *gte, const gtl_vertex_batch *batch, block b,
                                lanes *scales) {
    block_triples view;
    multiply_pass(gte, GTL_RT, triple_at(gte, GTL_TRX), batch->positions, b, &view);
    divide_pass(gte, &view, b, batch->depth, scales);
    screen_pass(gte, &view, scales, b, batch->screen);
}

LANES_INLINE void light_block(const gtl_gte *gte, const gtl_vertex_batch *batch, block b,
                              const lanes *fog_weights) {
    block_triples strengths;
    multiply_pass(gte, GTL_LLM, zero_triple, batch->normals, b, &strengths);
    color_pass(gte, &strengths, fog_weights, b, batch->tints, batch->colors);
}

TARGET static void project_kernel(const gtl_gte *gte, const gtl_vertex_batch *batch) {
    lanes scales[BLOCK_GROUPS];
    FOR_EACH_BLOCK(b, batch) {
        project_block(gte, batch, b, scales);
    }
}

TARGET static void light_kernel(const gtl_gte *gte, const gtl_vertex_batch *batch) {
    FOR_EACH_BLOCK(b, batch) {
        light_block(gte, batch, b, NULL);
    }
}

TARGET static void project_lit_kernel(const gtl_gte *gte, const gtl_vertex_batch *batch) {
    lanes scales[BLOCK_GROUPS];
    FOR_EACH_BLOCK(b, batch) {
        project_block(gte, batch, b, scales);
        light_block(gte, batch, b, NULL);
    }
}

TARGET static void project_fogged_kernel(const gtl_gte *gte, const gtl_vertex_batch *batch) {
    lanes scales[BLOCK_GROUPS];
    FOR_EACH_BLOCK(b, batch) {
        project_block(gte, batch, b, scales);
        fog_weight_pass(gte, b, scales);
        light_block(gte, batch, b, scales);
    }
}

const kernel_set KERNEL_SET = {
    LANES,
    {
        [JOB_PROJECT] = project_kernel,
        [JOB_LIGHT] = light_kernel,
        [JOB_PROJECT_LIT] = project_lit_kernel,
        [JOB_PROJECT_FOGGED] = project_fogged_kernel,
    },
    surface_kernel,
};

#endif
