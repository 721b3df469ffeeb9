// The GTE. This header alone chooses the back end; everything above it is written once.
//
//   gtl_gte_init(gte)               ready for use; on a PC every register is zero
//   gtl_gte_write(gte, reg, value)  registers 0 to 63, as MTC2 and CTC2 write them
//   gtl_gte_read(gte, reg)          as MFC2 and CFC2 read them
//   gtl_gte_execute(gte, command)   a 25-bit command, run to its end
//
// Those are safe in any order. On the console `reg` and `command` must be constants. Two more let
// its CPU work while a command runs; write no register between a start and its first result.
//
//   gtl_gte_start(gte, command)     does not wait
//   gtl_gte_result(gte, reg)        waits, and reads a register that was not written since
#ifndef GTELIGHT_GTE_H
#define GTELIGHT_GTE_H

#include <gtelight/gte_names.h>

#if defined(__mips) && (__mips == 1 || defined(_MIPS_ARCH_MIPS1))
#include <gtelight/gte_cop2.h>
#else
#include <gtelight/gte_software.h>
#endif

#endif
