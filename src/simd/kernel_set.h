// What the batch calls know of an instruction set.
//
// To add a kernel: name it in `batch_job`, give it single commands and a range check in batch.c,
// and write it once, in lanes, in kernels.h.
#ifndef SRC_SIMD_KERNEL_SET_H
#define SRC_SIMD_KERNEL_SET_H

#include <gtelight/batch.h>
#include <gtelight/highlight.h>

#if defined(__x86_64__)
#define HAS_X86_KERNELS 1
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define HAS_NEON_KERNELS 1
#endif

typedef enum batch_job {
    JOB_PROJECT,
    JOB_LIGHT,
    JOB_PROJECT_LIT,
    JOB_PROJECT_FOGGED,
    JOB_COUNT
} batch_job;

// Exact only for control registers that pass the job's range check. Changes no register.
typedef void batch_kernel(const gtl_gte *gte, const gtl_vertex_batch *batch);

enum {
    FEWEST_FOR_KERNELS = 4, // single commands finish a shorter batch sooner
    MOST_LANES = 16,
};

typedef struct kernel_set {
    size_t lanes; // the smallest batch that the kernels take
    batch_kernel *kernels[JOB_COUNT];

    // For a multiple of `lanes` vertices, under the registers that gtl_rig_pass loads.
    void (*surface)(const gtl_gte *gte, const gtl_surface *surface, const gtl_surface_batch *batch);
} kernel_set;

extern const kernel_set gtl_portable_kernels, gtl_neon_kernels, gtl_avx2_kernels,
    gtl_avx512_kernels;

// NULL stands for single commands, here and below.
const kernel_set *gtl_selected_kernels(gtl_gte *gte);

void gtl_run_batch(gtl_gte *gte, const gtl_vertex_batch *batch, batch_job job,
                   const kernel_set *set);

// Returns false, having done nothing, where single commands must do it.
bool gtl_run_surface_kernel(const gtl_gte *gte, const gtl_surface *surface,
                            const gtl_surface_batch *batch, const kernel_set *set);

// Whether each row times any vector fits 32 bits.
bool gtl_matrix_fits_lanes(const gtl_gte *gte, int reg);

#endif
