// A pack of any released format, in today's.
#ifndef TOOLS_PACK_UPGRADE_H
#define TOOLS_PACK_UPGRADE_H

#include <gtelight/status.h>

#include "base/memory.h"

// `file` is aligned to 4. With GTL_OK, `out` is a pack that gtl_pack_open accepts. One that was of
// today's format is copied byte for byte, so it keeps the sections that only a newer gtelight
// knows.
gtl_status pack_upgrade(bytes file, bytes *out);

#endif
