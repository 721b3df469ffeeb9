// The PC back end of <gtelight/gte.h>: a GTE in software.
#ifndef GTELIGHT_GTE_SOFTWARE_H
#define GTELIGHT_GTE_SOFTWARE_H

#include <gtelight/types.h>

GTL_BEGIN_DECLS

// The fields are private. Each thread uses a GTE of its own, so none needs a lock.
typedef struct gtl_gte {
    uint32_t registers[64];
} gtl_gte;

void gtl_gte_init(gtl_gte *gte);
void gtl_gte_write(gtl_gte *gte, unsigned reg, uint32_t value);
uint32_t gtl_gte_read(const gtl_gte *gte, unsigned reg);
void gtl_gte_execute(gtl_gte *gte, uint32_t command);

GTL_END_DECLS

#endif
