// The console's memory map and hardware registers. Assembly may use the plain numbers.
#ifndef PS1_REGISTERS_H
#define PS1_REGISTERS_H

#define PS1_RAM_SIZE 0x200000

#define PS1_STATUS_INTERRUPTS 0x1
#define PS1_STATUS_GTE 0x40000000

#ifdef __ASSEMBLER__

#define PS1_COP0_BAD_ADDRESS $8
#define PS1_COP0_STATUS $12
#define PS1_COP0_CAUSE $13
#define PS1_COP0_EPC $14

#else

#include <stdint.h>

#define PS1_REGISTER(address) (*(volatile uint32_t *)(address))

// The serial port of the pads and memory cards.
#define PS1_PORT_DATA (*(volatile uint8_t *)0x1F801040)
#define PS1_PORT_STATUS (*(volatile uint16_t *)0x1F801044)
#define PS1_PORT_RECEIVED 0x2u
#define PS1_PORT_ACK_LEVEL 0x80u
#define PS1_PORT_ACK_SEEN 0x200u
#define PS1_PORT_MODE (*(volatile uint16_t *)0x1F801048)
#define PS1_PORT_8_BITS 0xDu
#define PS1_PORT_CONTROL (*(volatile uint16_t *)0x1F80104A)
#define PS1_PORT_TRANSMIT 0x1u
#define PS1_PORT_SELECT 0x2u
#define PS1_PORT_FORGET_ACK 0x10u
#define PS1_PORT_RESET 0x40u
#define PS1_PORT_WATCH_ACK 0x1000u
#define PS1_PORT_BAUD (*(volatile uint16_t *)0x1F80104E)
#define PS1_PORT_250_KHZ 0x88u

// A source sets its bit here even while it is masked. Writing 0 to a bit clears it.
#define PS1_IRQ_STATUS PS1_REGISTER(0x1F801070)
#define PS1_IRQ_VBLANK 0x1u

#define PS1_DMA_GPU_ADDRESS PS1_REGISTER(0x1F8010A0)
#define PS1_DMA_GPU_BLOCKS PS1_REGISTER(0x1F8010A4)
#define PS1_DMA_GPU_CONTROL PS1_REGISTER(0x1F8010A8)
#define PS1_DMA_FROM_RAM 0x1u
#define PS1_DMA_CHAIN 0x400u
#define PS1_DMA_BUSY 0x1000000u

#define PS1_DMA_CHANNELS PS1_REGISTER(0x1F8010F0)
#define PS1_DMA_ENABLE_GPU 0x800u

// Three 16-bit root counters. Writing the mode sets the count to zero.
#define PS1_COUNTER_VALUE(n) PS1_REGISTER(0x1F801100 + (n)*16)
#define PS1_COUNTER_MODE(n) PS1_REGISTER(0x1F801104 + (n)*16)
#define PS1_COUNTER1_SCANLINES 0x100u
#define PS1_COUNTER2_EIGHTH_CLOCK 0x200u

#define PS1_GP0 PS1_REGISTER(0x1F801810)

#define PS1_GP1 PS1_REGISTER(0x1F801814)
#define PS1_GP1_RESET 0x00000000u
#define PS1_GP1_DISPLAY_ON 0x03000000u
#define PS1_GP1_DMA_TO_GP0 0x04000002u
#define PS1_GP1_DISPLAY_ORIGIN 0x05000000u
#define PS1_GP1_DISPLAY_COLUMNS 0x06000000u // | first | end << 12, in video clocks
#define PS1_GP1_DISPLAY_LINES 0x07000000u   // | first | end << 10
#define PS1_GP1_DISPLAY_MODE 0x08000000u
#define PS1_DISPLAY_320_WIDE 0x1u
#define PS1_DISPLAY_PAL 0x8u

#define PS1_GPU_STATUS PS1_REGISTER(0x1F801814)
#define PS1_GPU_PAL 0x100000u
#define PS1_GPU_IDLE 0x4000000u
#define PS1_GPU_WANTS_DATA 0x10000000u

#endif
#endif
