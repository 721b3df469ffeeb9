// The GTE. This header alone chooses the back end; everything above it is written once.
//
//   gtl_gte_init(gte)               ready for use; on a PC every register is zero
//   gtl_gte_write(gte, reg, value)  registers 0 to 63, as MTC2 and CTC2 write them
//   gtl_gte_read(gte, reg)          as MFC2 and CFC2 read them
//   gtl_gte_execute(gte, command)   a 25-bit command
#ifndef GTELIGHT_GTE_H
#define GTELIGHT_GTE_H

#include <gtelight/gte_names.h>
#include <gtelight/gte_software.h>

#endif
