// Ordering vertices so that the console carries those on a border from one cluster to the next.
#ifndef TOOLS_COMPILE_HANDOVER_H
#define TOOLS_COMPILE_HANDOVER_H

#include "pack/builder.h"

// Between `cluster` and the one before it; sets the count in its `stages`.
void hand_over_vertices(pack_builder *pack, gtl_cluster *cluster);

#endif
