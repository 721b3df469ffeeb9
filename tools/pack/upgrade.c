#include "pack/upgrade.h"

#include <stdlib.h>
#include <string.h>

#include "pack/format1.h"
#include "pack/write.h"

static gtl_status upgrade_format1(bytes file, bytes *out) {
    pack_builder builder;
    gtl_status status = format1_read(file, &builder);
    if (status != GTL_OK) {
        return status;
    }
    bytes written = pack_builder_write(&builder);
    pack_builder_free(&builder);
    status = gtl_pack_open(&(gtl_pack){0}, written.data, written.size);
    if (status == GTL_OK) {
        *out = written;
    } else {
        free(written.data);
    }
    return status;
}

gtl_status pack_upgrade(bytes file, bytes *out) {
    gtl_pack pack;
    gtl_status status = gtl_pack_open(&pack, file.data, file.size);
    if (status == GTL_OK) {
        size_t size = pack.header->size;
        *out = (bytes){memcpy(allocate(size, 1), file.data, size), size};
    }
    return status == GTL_PACK_OLDER ? upgrade_format1(file, out) : status;
}
