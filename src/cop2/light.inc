// What the assembly for lights shares.
#include "cop2/registers.inc"

#define ONE 4096

#define SZ0 $16
#define ORGB $29

// Control registers.
#define RT_0 $0
#define RT_1 $1
#define RT_2 $2
#define RT_3 $3
#define RT_4 $4
#define LLM_0 $8
#define LLM_1 $9
#define LLM_2 $10
#define LLM_3 $11
#define LLM_4 $12
#define RBK $13
#define GBK $14
#define BBK $15
#define LCM_0 $16
#define LCM_1 $17
#define LCM_2 $18
#define LCM_3 $19
#define LCM_4 $20

// The table of inverse roots, as if it began at step 0.
#define ROOTS (gtl_inverse_roots - 4 * 64)

.macro LOAD_IR x, y, z
    mtc2    \x, IR1
    mtc2    \y, IR2
    mtc2    \z, IR3
.endm

.macro EACH_AXIS operation, x, y, z, by
    \operation \x, \x, \by
    \operation \y, \y, \by
    \operation \z, \z, \by
.endm
