// The GTE's accumulators and saturators, from which its commands are built.
#ifndef SRC_GTE_ARITHMETIC_H
#define SRC_GTE_ARITHMETIC_H

#include <gtelight/gte_software.h>

// Inlining turns the shift, the clamp and the register numbers into constants. Without the
// optimiser it would only make a megabyte of code.
#ifdef __OPTIMIZE__
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE static inline
#endif
#define RARELY(condition) __builtin_expect(!!(condition), 0)
// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is being declared
#define FOR_EACH_AXIS(i) _Pragma("GCC unroll 3") for (int i = 0; (i) < 3; (i)++)

typedef struct triple {
    int32_t at[3];
} triple;

static const triple zero_triple = {{0, 0, 0}};

// A command in progress.
typedef struct operation {
    gtl_gte *gte;
    int shift;      // 12 with sf, else 0
    int32_t ir_min; // 0 with lm, else -0x8000
    uint32_t flag;
    triple mac, ir; // the latest results; only a command's last reach the registers
} operation;

ALWAYS_INLINE int32_t clamp(int32_t value, int32_t low, int32_t high) {
    int32_t raised = value < low ? low : value;
    return raised > high ? high : raised;
}

ALWAYS_INLINE void set_flag(gtl_gte *gte, uint32_t flag) {
    gte->words[GTL_FLAG] = flag | (flag & GTL_FLAG_ERROR_BITS ? GTL_FLAG_ERROR : 0);
}

ALWAYS_INLINE void push_fifo(gtl_gte *gte, int oldest, int newest, uint32_t value) {
    // Volatile, or compilers merge the moves into one wide load, which stalls on the last push.
    volatile uint32_t *words = gte->words;
    for (int reg = oldest; reg < newest; reg++) {
        words[reg] = words[reg + 1];
    }
    words[newest] = value;
}

// For limits that ordinary scenes reach at random, where a branch would be mispredicted.
ALWAYS_INLINE int32_t saturate(operation *op, int32_t value, int32_t low, int32_t high,
                               uint32_t flag) {
    int32_t result = clamp(value, low, high);
    op->flag |= flag & -(uint32_t)(result != value);
    return result;
}

// For limits that ordinary scenes seldom reach.
ALWAYS_INLINE int32_t saturate_rarely(operation *op, int32_t value, int32_t low, int32_t high,
                                      uint32_t flag) {
    if (RARELY((uint32_t)value - (uint32_t)low > (uint32_t)(high - low))) {
        op->flag |= flag;
        return value < low ? low : high;
    }
    return value;
}

// MAC1 to MAC3 hold 44 bits, and wrap after each addition.
ALWAYS_INLINE int64_t wrap_mac(operation *op, int axis, int64_t sum) {
    int64_t wrapped = (int64_t)((uint64_t)sum << 20) >> 20;
    if (RARELY(wrapped != sum)) {
        op->flag |= sum < 0 ? GTL_FLAG_MAC_LOW(axis) : GTL_FLAG_MAC_HIGH(axis);
    }
    return wrapped;
}

// MAC0 flags what passes 32 bits, but the stages after it see the whole sum.
ALWAYS_INLINE int64_t check_mac0(operation *op, int64_t sum) {
    if (RARELY(sum != (int32_t)sum)) {
        op->flag |= sum < 0 ? GTL_FLAG_MAC0_LOW : GTL_FLAG_MAC0_HIGH;
    }
    return sum;
}

// IR saturates from MAC as cut to 32 bits.
ALWAYS_INLINE void set_result(operation *op, int axis, int64_t sum) {
    int32_t mac = (int32_t)(sum >> op->shift);
    op->mac.at[axis] = mac;
    op->ir.at[axis] = saturate_rarely(op, mac, op->ir_min, INT16_MAX, GTL_FLAG_IR(axis));
}

ALWAYS_INLINE void store_results(const operation *op) {
    volatile int32_t *values = op->gte->values; // six stores cost less than packing two vectors
    FOR_EACH_AXIS(i) {
        values[GTL_MAC1 + i] = op->mac.at[i];
        values[GTL_IR1 + i] = op->ir.at[i];
    }
}

ALWAYS_INLINE const int16_t *matrix_at(const gtl_gte *gte, int reg) {
    return &gte->halves[2 * reg];
}

ALWAYS_INLINE triple vector_at(const gtl_gte *gte, int index) {
    const int16_t *halves = &gte->halves[4 * index];
    return (triple){{halves[0], halves[1], halves[2]}};
}

ALWAYS_INLINE triple triple_at(const gtl_gte *gte, int reg) {
    return (triple){{gte->values[reg], gte->values[reg + 1], gte->values[reg + 2]}};
}

ALWAYS_INLINE int64_t dot(const int16_t row[3], triple vector) {
    return (int64_t)row[0] * vector.at[0] + (int64_t)row[1] * vector.at[1] +
           (int64_t)row[2] * vector.at[2];
}

// offset * 4096 + one row of the matrix times the vector.
ALWAYS_INLINE int64_t row_sum(operation *op, int axis, const int16_t *matrix, triple vector,
                              int32_t offset) {
    // Volatile, or compilers keep every product of the usual path alive for this rare one.
    const volatile int16_t *row = &matrix[3 * axis];
    int64_t sum = (int64_t)offset * GTL_ONE;
    FOR_EACH_AXIS(i) {
        sum = wrap_mac(op, axis, sum + (int64_t)row[i] * vector.at[i]);
    }
    return sum;
}

// Sets MAC and IR to that sum, if it fits IR. Three products are too small to bring a sum that
// has passed 44 bits back so far, so this one test rules out every flag.
ALWAYS_INLINE bool set_row_if_plain(operation *op, int axis, const int16_t *matrix, triple vector,
                                    int32_t offset) {
    int64_t result = ((int64_t)offset * GTL_ONE + dot(&matrix[3 * axis], vector)) >> op->shift;
    op->mac.at[axis] = op->ir.at[axis] = (int32_t)result;
    return !RARELY((uint64_t)(result - op->ir_min) > (uint64_t)(INT16_MAX - op->ir_min));
}

ALWAYS_INLINE void set_row(operation *op, int axis, const int16_t *matrix, triple vector,
                           int32_t offset) {
    if (!set_row_if_plain(op, axis, matrix, vector, offset)) {
        set_result(op, axis, row_sum(op, axis, matrix, vector, offset));
    }
}

// IR for a light's strength, which is as often negative as not.
ALWAYS_INLINE int32_t saturate_strength(operation *op, int axis, int32_t mac) {
    if (op->ir_min == 0) {
        op->flag |= GTL_FLAG_IR(axis) & (uint32_t)(mac >> 31);
        mac &= ~(mac >> 31);
    }
    return saturate_rarely(op, mac, op->ir_min, INT16_MAX, GTL_FLAG_IR(axis));
}

#endif
