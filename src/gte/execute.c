#include "gte/color.h"
#include "gte/geometry.h"

#define OPCODE(command) ((command)&0x3F)

ALWAYS_INLINE void run(gtl_gte *gte, uint32_t command) {
    operation op;
    op.gte = gte;
    op.shift = command & GTL_SF ? 12 : 0;
    op.ir_min = command & GTL_LM ? 0 : INT16_MIN;
    op.flag = 0;

    switch (OPCODE(command)) {
    case OPCODE(GTL_RTPS):
        project(&op, 1);
        break;
    case OPCODE(GTL_RTPT):
        project(&op, 3);
        break;
    case OPCODE(GTL_NCLIP):
        signed_area(&op);
        break;
    case OPCODE(GTL_AVSZ3):
        average_depths(&op, GTL_SZ1, GTL_ZSF3);
        break;
    case OPCODE(GTL_AVSZ4):
        average_depths(&op, GTL_SZ0, GTL_ZSF4);
        break;
    case OPCODE(GTL_SQR):
        square(&op);
        break;
    case OPCODE(GTL_OP):
        cross_product(&op);
        break;
    case OPCODE(GTL_MVMVA):
        multiply_vector(&op, command);
        break;
    case OPCODE(GTL_NCS):
        light_normals(&op, 1, LIGHT_ALONE);
        break;
    case OPCODE(GTL_NCT):
        light_normals(&op, 3, LIGHT_ALONE);
        break;
    case OPCODE(GTL_NCCS):
        light_normals(&op, 1, TINTED);
        break;
    case OPCODE(GTL_NCCT):
        light_normals(&op, 3, TINTED);
        break;
    case OPCODE(GTL_NCDS):
        light_normals(&op, 1, TINTED_AND_FOGGED);
        break;
    case OPCODE(GTL_NCDT):
        light_normals(&op, 3, TINTED_AND_FOGGED);
        break;
    case OPCODE(GTL_CC):
        shade(&op, triple_at(gte, GTL_IR1), TINTED);
        break;
    case OPCODE(GTL_CDP):
        shade(&op, triple_at(gte, GTL_IR1), TINTED_AND_FOGGED);
        break;
    case OPCODE(GTL_DCPL):
        push_fogged(&op, tint(&op, triple_at(gte, GTL_IR1)));
        break;
    case OPCODE(GTL_DPCS):
        fog_colors(&op, GTL_RGBC, 1);
        break;
    case OPCODE(GTL_DPCT):
        fog_colors(&op, GTL_RGB0, 3);
        break;
    case OPCODE(GTL_INTPL):
        fog_vector(&op);
        break;
    case OPCODE(GTL_GPF):
        add_scaled_vector(&op, zero_triple);
        break;
    case OPCODE(GTL_GPL):
        add_scaled_vector(&op, triple_at(gte, GTL_MAC1));
        break;
    default:
        break;
    }
    set_flag(gte, op.flag);
}

// The commands of inner loops, each compiled apart for its usual sf and lm.
#define USUAL_COMMANDS(X)                                                                          \
    X(RTPS) X(RTPT) X(NCLIP) X(AVSZ3) X(AVSZ4) X(NCS) X(NCT) X(NCCS) X(NCCT) X(NCDS) X(NCDT)

#define DEFINE_RUNNER(name)                                                                        \
    __attribute__((noinline)) static void run_##name(gtl_gte *gte) {                               \
        run(gte, GTL_##name);                                                                      \
    }
USUAL_COMMANDS(DEFINE_RUNNER)

__attribute__((noinline)) static void run_any(gtl_gte *gte, uint32_t command) {
    run(gte, command);
}

#define VARIANT(command) ((command) & (GTL_SF | GTL_LM | 0x3F))
#define RUNNER_CASE(name)                                                                          \
    case VARIANT(GTL_##name):                                                                      \
        run_##name(gte);                                                                           \
        break;

void gtl_gte_execute(gtl_gte *gte, uint32_t command) {
    switch (VARIANT(command)) {
        USUAL_COMMANDS(RUNNER_CASE)
    default:
        run_any(gte, command);
    }
}
