#include "r3000/r3000.h"

#include <stdlib.h>

#include "ps1/executable.h"
#include "r3000/bus.h"
#include "r3000/opcodes.h"

#define RS(word) ((word) >> 21 & 31)
#define RT(word) ((word) >> 16 & 31)
#define RD(word) ((word) >> 11 & 31)
#define SHIFT(word) ((word) >> 6 & 31)
#define UNSIGNED(word) ((word)&0xFFFF)
#define SIGNED(word) ((uint32_t)(int16_t)(word))

#define UNKNOWN "an unknown instruction, or a trap"

enum { GTE_CONTROL_REGISTERS = 32 };

r3000 *r3000_create(bytes program, size_t ram_bytes) {
    const ps1_executable_header *header = (const ps1_executable_header *)program.data;
    r3000 *cpu = ALLOCATE(r3000, 1);
    cpu->ram = (bytes){ALLOCATE(uint8_t, ram_bytes), ram_bytes};
    memcpy(r3000_ram_at(cpu, header->load_address), program.data + PS1_SECTOR_BYTES,
           header->load_size);
    gtl_gte_init(&cpu->gte);
    r3000_jump(cpu, header->entry);
    return cpu;
}

void r3000_destroy(r3000 *cpu) {
    free(cpu->ram.data);
    free(cpu);
}

void r3000_jump(r3000 *cpu, uint32_t address) {
    cpu->pc = address;
    cpu->next_pc = address + 4;
    cpu->fault = NULL;
}

void r3000_empty_cache(r3000 *cpu) {
    memset(cpu->clock.cached, 0, sizeof cpu->clock.cached);
}

static inline uint32_t get(r3000 *cpu, unsigned reg) {
    time_use(&cpu->clock, reg);
    return cpu->registers[reg];
}

// A result is newer than a load that arrives with it.
static inline void set(r3000 *cpu, unsigned reg, uint32_t value) {
    time_use(&cpu->clock, reg);
    cpu->registers[reg] = value;
    if (cpu->arriving.target == reg) {
        cpu->arriving.value = value;
    }
}

// The next instruction still sees the register's old value, even if an earlier load was on its way.
static inline void set_late(r3000 *cpu, unsigned reg, uint32_t value) {
    set(cpu, reg, cpu->registers[reg]);
    cpu->load.target = reg;
    cpu->load.value = value;
}

// By now `pc` is the address of the delay slot.
static inline void branch(r3000 *cpu, uint32_t word, bool taken) {
    if (taken) {
        cpu->next_pc = cpu->pc + SIGNED(word) * 4;
    }
}

// Bit 0 of the RT field turns "below zero" round, and bit 4 makes it a call.
static void branch_on_sign(r3000 *cpu, uint32_t word, uint32_t value) {
    if ((RT(word) & 30) == 16) {
        set(cpu, R3000_RA, cpu->next_pc);
    }
    branch(cpu, word, value >> 31 != RT(word) % 2);
}

static void set_trapping(r3000 *cpu, unsigned reg, int64_t sum) {
    if (sum != (int32_t)sum) {
        cpu->fault = "an overflow";
    } else {
        set(cpu, reg, (uint32_t)sum);
    }
}

static void multiply(r3000 *cpu, uint64_t product, uint32_t magnitude) {
    cpu->lo = (uint32_t)product;
    cpu->hi = (uint32_t)(product >> 32);
    cpu->clock.product_ready = cpu->clock.cycles + multiply_cycles(magnitude);
}

// In 64 bits, the one quotient that overflows comes out as the hardware's does.
static void divide(r3000 *cpu, int64_t dividend, int64_t divisor) {
    cpu->lo = (uint32_t)(divisor ? dividend / divisor : dividend < 0 ? 1 : -1);
    cpu->hi = (uint32_t)(divisor ? dividend % divisor : dividend);
    cpu->clock.product_ready = cpu->clock.cycles + DIVIDE_CYCLES;
}

static void move_product(r3000 *cpu, unsigned reg, uint32_t value) {
    set(cpu, reg, value);
    wait_for_product(&cpu->clock);
}

static inline void run_special(r3000 *cpu, uint32_t word) {
    uint32_t s = get(cpu, RS(word)), t = get(cpu, RT(word));
    int64_t signed_s = (int32_t)s, signed_t = (int32_t)t;
    unsigned rd = RD(word);
    // clang-format off
    switch (word & 63) {
    case SLL:   set(cpu, rd, t << SHIFT(word)); break;
    case SRL:   set(cpu, rd, t >> SHIFT(word)); break;
    case SRA:   set(cpu, rd, (uint32_t)(signed_t >> SHIFT(word))); break;
    case SLLV:  set(cpu, rd, t << s % 32); break;
    case SRLV:  set(cpu, rd, t >> s % 32); break;
    case SRAV:  set(cpu, rd, (uint32_t)(signed_t >> s % 32)); break;
    case JR:    cpu->next_pc = s; break;
    case JALR:  set(cpu, rd, cpu->next_pc); cpu->next_pc = s; break;
    case MFHI:  move_product(cpu, rd, cpu->hi); break;
    case MFLO:  move_product(cpu, rd, cpu->lo); break;
    case MTHI:  cpu->hi = s; break;
    case MTLO:  cpu->lo = s; break;
    case MULT:  multiply(cpu, (uint64_t)(signed_s * signed_t), signed_s < 0 ? ~s : s); break;
    case MULTU: multiply(cpu, (uint64_t)s * t, s); break;
    case DIV:   divide(cpu, signed_s, signed_t); break;
    case DIVU:  divide(cpu, s, t); break;
    case ADD:   set_trapping(cpu, rd, signed_s + signed_t); break;
    case ADDU:  set(cpu, rd, s + t); break;
    case SUB:   set_trapping(cpu, rd, signed_s - signed_t); break;
    case SUBU:  set(cpu, rd, s - t); break;
    case AND:   set(cpu, rd, s & t); break;
    case OR:    set(cpu, rd, s | t); break;
    case XOR:   set(cpu, rd, s ^ t); break;
    case NOR:   set(cpu, rd, ~(s | t)); break;
    case SLT:   set(cpu, rd, signed_s < signed_t); break;
    case SLTU:  set(cpu, rd, s < t); break;
    default:    cpu->fault = UNKNOWN;
    }
    // clang-format on
}

static uint32_t read_gte(r3000 *cpu, unsigned reg) {
    wait_until(&cpu->clock, cpu->clock.gte_ready);
    return gtl_gte_read(&cpu->gte, reg);
}

// It waits one cycle less than a load into the CPU, and casts no shadow.
static void load_gte(r3000 *cpu, unsigned reg, uint32_t address) {
    wait_until(&cpu->clock, cpu->clock.gte_ready);
    gtl_gte_write(&cpu->gte, reg, bus_read(cpu, address, 4));
    cpu->clock.cycles -= cpu->load.shadow > 0;
}

static void run_gte(r3000 *cpu, uint32_t word) {
    unsigned kind = RS(word);
    unsigned reg = RD(word) + (kind == CFC || kind == CTC ? GTE_CONTROL_REGISTERS : 0);
    if (kind >= COMMAND) {
        wait_until(&cpu->clock, cpu->clock.gte_ready);
        cpu->clock.gte_ready = cpu->clock.cycles + gte_cycles(word) - 1;
        gtl_gte_execute(&cpu->gte, word);
    } else if (kind == MFC || kind == CFC) {
        set_late(cpu, RT(word), read_gte(cpu, reg));
    } else if (kind == MTC || kind == CTC) {
        wait_until(&cpu->clock, cpu->clock.gte_ready);
        gtl_gte_write(&cpu->gte, reg, cpu->registers[RT(word)]);
    } else {
        cpu->fault = UNKNOWN;
    }
}

// LWL and LWR each load the part of an unaligned word that lies in one aligned word. The second
// of a pair sees the first's result at once.
static void load_part(r3000 *cpu, unsigned reg, uint32_t address, bool left) {
    uint32_t old = cpu->arriving.target == reg ? cpu->arriving.value : cpu->registers[reg];
    uint32_t value = bus_read(cpu, address & ~3u, 4), shift = address % 4 * 8;
    set_late(cpu, reg,
             left ? (old & 0xFFFFFFu >> shift) | value << (24 - shift)
                  : (old & ~(UINT32_MAX >> shift)) | value >> shift);
}

static void store_part(r3000 *cpu, uint32_t value, uint32_t address, bool left) {
    for (uint32_t i = 0; i <= (left ? address : ~address) % 4; i++) {
        bus_write(cpu, left ? address - i : address + i, 1, value >> 8 * (left ? 3 - i : i));
    }
}

// An instruction with a register in its RS field, whose value is `s`, and a 16-bit constant.
static inline void run_immediate(r3000 *cpu, uint32_t word, uint32_t s) {
    unsigned rt = RT(word);
    uint32_t constant = SIGNED(word), sum = s + constant;
    // clang-format off
    switch (word >> 26) {
    case BCONDZ: branch_on_sign(cpu, word, s); break;
    case BEQ:   branch(cpu, word, s == get(cpu, rt)); break;
    case BNE:   branch(cpu, word, s != get(cpu, rt)); break;
    case BLEZ:  branch(cpu, word, (int32_t)s <= 0); break;
    case BGTZ:  branch(cpu, word, (int32_t)s > 0); break;
    case ADDI:  set_trapping(cpu, rt, (int64_t)(int32_t)s + (int16_t)word); break;
    case ADDIU: set(cpu, rt, sum); break;
    case SLTI:  set(cpu, rt, (int32_t)s < (int16_t)word); break;
    case SLTIU: set(cpu, rt, s < constant); break;
    case ANDI:  set(cpu, rt, s & UNSIGNED(word)); break;
    case ORI:   set(cpu, rt, s | UNSIGNED(word)); break;
    case XORI:  set(cpu, rt, s ^ UNSIGNED(word)); break;
    case LUI:   set(cpu, rt, word << 16); break;
    case LB:    set_late(cpu, rt, (uint32_t)(int8_t)bus_read(cpu, sum, 1)); break;
    case LBU:   set_late(cpu, rt, bus_read(cpu, sum, 1)); break;
    case LH:    set_late(cpu, rt, SIGNED(bus_read(cpu, sum, 2))); break;
    case LHU:   set_late(cpu, rt, bus_read(cpu, sum, 2)); break;
    case LW:    set_late(cpu, rt, bus_read(cpu, sum, 4)); break;
    case LWL:   load_part(cpu, rt, sum, true); break;
    case LWR:   load_part(cpu, rt, sum, false); break;
    case SB:    bus_write(cpu, sum, 1, get(cpu, rt)); break;
    case SH:    bus_write(cpu, sum, 2, get(cpu, rt)); break;
    case SW:    bus_write(cpu, sum, 4, get(cpu, rt)); break;
    case SWL:   store_part(cpu, get(cpu, rt), sum, true); break;
    case SWR:   store_part(cpu, get(cpu, rt), sum, false); break;
    case LWC2:  load_gte(cpu, rt, sum); break;
    case SWC2:  bus_write(cpu, sum, 4, read_gte(cpu, rt)); break;
    default:    cpu->fault = UNKNOWN;
    }
    // clang-format on
}

static inline void run(r3000 *cpu, uint32_t word) {
    switch (word >> 26) {
    case SPECIAL:
        run_special(cpu, word);
        break;
    case JAL:
        set(cpu, R3000_RA, cpu->next_pc);
        // fall through
    case J:
        cpu->next_pc = (cpu->pc & 0xF0000000) | (word & 0x3FFFFFF) * 4;
        break;
    case COP0: // its registers read as zero, and writing them changes nothing
        if (RS(word) == MFC) {
            set_late(cpu, RT(word), 0);
        }
        break;
    case COP2:
        run_gte(cpu, word);
        break;
    default:
        run_immediate(cpu, word, get(cpu, RS(word)));
    }
}

bool r3000_step(r3000 *cpu) {
    uint32_t address = cpu->pc, word;
    if (address % 4 || (address & PHYSICAL_BITS) >= cpu->ram.size) {
        cpu->fault = "a jump out of RAM";
        return false;
    }
    memcpy(&word, cpu->ram.data + (address & PHYSICAL_BITS), sizeof word);
    time_fetch(&cpu->clock, address);
    cpu->pc = cpu->next_pc;
    cpu->next_pc += 4;
    cpu->arriving = cpu->load;
    cpu->load = (r3000_load){0};
    run(cpu, word);
    if (cpu->arriving.target) {
        cpu->registers[cpu->arriving.target] = cpu->arriving.value;
        time_arrival(&cpu->clock, cpu->arriving);
    }
    cpu->registers[0] = 0;
    if (cpu->fault) {
        cpu->pc = address;
    }
    return !cpu->fault;
}
