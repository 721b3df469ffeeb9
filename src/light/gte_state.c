#include <gtelight/gte_state.h>

void gtl_transform_load(gtl_gte *gte, const gtl_transform *to_view) {
    gtl_gte_load_matrix(gte, GTL_RT, &to_view->matrix);
    gtl_gte_write(gte, GTL_TRX, (uint32_t)to_view->translation.x);
    gtl_gte_write(gte, GTL_TRY, (uint32_t)to_view->translation.y);
    gtl_gte_write(gte, GTL_TRZ, (uint32_t)to_view->translation.z);
}

// The console needs each register's number as a constant, so these unroll.
#define EACH_OF_4(step, n) step(n) step((n) + 1) step((n) + 2) step((n) + 3)
#define EACH_OF_16(step, n)                                                                        \
    EACH_OF_4(step, n) EACH_OF_4(step, (n) + 4) EACH_OF_4(step, (n) + 8) EACH_OF_4(step, (n) + 12)
#define EACH_REGISTER(step)                                                                        \
    EACH_OF_16(step, 0) EACH_OF_16(step, 16) EACH_OF_16(step, 32) EACH_OF_16(step, 48)

void gtl_gte_save(gtl_gte *gte, gtl_gte_state *state) {
#define SAVE(reg) state->registers[reg] = gtl_gte_read(gte, reg);
    EACH_REGISTER(SAVE)
}

// Writing SXYP would push the queue, and writing IRGB would round IR1 to IR3.
void gtl_gte_restore(gtl_gte *gte, const gtl_gte_state *state) {
#define RESTORE(reg)                                                                               \
    if ((reg) != GTL_SXYP && (reg) != GTL_IRGB) {                                                  \
        gtl_gte_write(gte, reg, state->registers[reg]);                                            \
    }
    EACH_REGISTER(RESTORE)
}
