// What a shared object exports for `scripts/bench host --peer` to time another GTE.
#ifndef BENCH_HOST_PEER_H
#define BENCH_HOST_PEER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Writes control registers 32 to 62, as CTC2 does. Not timed.
void gte_peer_load(const uint32_t control[31]);

// RTPS, then NCCS, for each vertex. A position or a normal is two words, VXY0 and VZ0. A tint is
// RGBC. The results are SXY2, SZ3 and RGB2.
void gte_peer_project_lit(size_t count, const uint32_t *positions, const uint32_t *normals,
                          const uint32_t *tints, uint32_t *screen, uint16_t *depth,
                          uint32_t *colors);

#ifdef __cplusplus
}
#endif

#endif
