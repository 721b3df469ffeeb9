// The things that are timed.
#ifndef BENCH_HOST_CONTENDERS_H
#define BENCH_HOST_CONTENDERS_H

#include <gtelight/batch.h>
#include <gtelight/simd.h>

#include "peer.h"

typedef void batch_call(gtl_gte *gte, const gtl_vertex_batch *batch);

typedef struct contender {
    char name[64];
    gtl_gte gte;
    batch_call *project_lit; // where it has that call alone; NULL for the library's batch calls
    __typeof__(gte_peer_project_lit) *peer;
    bool computes; // false where the results mean nothing
} contender;

// Reads and writes the same 30 bytes a vertex, and does nothing else.
contender byte_mover(void);

// As a port of a game uses the GTE: writes, gtl_gte_execute and reads, FLAG among them.
contender single_commands(void);

contender batch_calls(gtl_simd simd);

// Exits with a message where the file is not a peer.
contender load_peer(const char *path);

bool has_call(const contender *who, batch_call *call);
void run_call(contender *who, batch_call *call, const gtl_vertex_batch *batch);

#endif
