// A game, in what C and C++ share, that uses the public macros and inline functions. It is compiled
// and checked for hazards, never run.
#include <gtelight/gtelight.h>

#define COUNT_STATUS(name, message) +1                 // NOLINT(bugprone-macro-parentheses)
#define ADD_SIZE(type, name, element) +sizeof(element) // NOLINT(bugprone-macro-parentheses)
GTL_STATIC_ASSERT(0 GTL_STATUSES(COUNT_STATUS) > GTL_PACK_DAMAGED, "the list expands");
GTL_STATIC_ASSERT(0 GTL_PACK_SECTIONS(ADD_SIZE) > sizeof(gtl_node), "the list expands");

// Each write is followed at once by whatever needs it soonest.
static uint32_t use_registers(gtl_gte *gte, uint32_t value) {
    gtl_gte_write(gte, GTL_LZCS, value);
    value = gtl_gte_read(gte, GTL_LZCR);
    gtl_gte_write(gte, GTL_IRGB, value);
    value = gtl_gte_read(gte, GTL_IR3);
    gtl_gte_write(gte, GTL_IRGB, value);
    gtl_gte_execute(gte, GTL_SQR | GTL_SF | GTL_LM);
    gtl_gte_write(gte, GTL_IR1, 0);
    gtl_gte_execute(gte, GTL_MULTIPLY(LCM, IR, BK) | GTL_SF);
    gtl_gte_write(gte, GTL_SXYP, gtl_pair_word(1, -1));
    gtl_gte_start(gte, GTL_NCLIP);
    if (gtl_gte_result(gte, GTL_MAC0)) {
        gtl_gte_execute(gte, GTL_NCDT);
    }
    gtl_gte_write(gte, GTL_RGBC, value);
    return gtl_gte_read(gte, GTL_FLAG) &
           (GTL_FLAG_MAC_HIGH(0) | GTL_FLAG_MAC_LOW(1) | GTL_FLAG_IR(2) | GTL_FLAG_COLOR(0));
}

int main(void) {
    static const gtl_transform placement = GTL_TRANSFORM_IDENTITY;
    static const gtl_vec3 vector = {0, 0, -GTL_ONE, 0};
    static gtl_color tint = {255, 128, 0, GTL_GP0_POLYGON};
    static uint32_t memory[64];
    static gtl_view_def def;
    static gtl_draw_list list;
    static gtl_view view;
    const gtl_scratch scratch = GTL_SCRATCHPAD;
    gtl_gte gte;

    gtl_gte_init(&gte);
    def.scratch.bytes = scratch.bytes;
    def.scratch.size = scratch.size;
    gtl_draw_list_init(&list, memory, 32, memory + 32, 32);
    gtl_view_init(&view, &list, &def);
    gtl_view_load(&gte, &view, &placement);
    gtl_gte_load_matrix(&gte, GTL_LLM, &placement.matrix);
    gtl_gte_load_vector(&gte, GTL_VXY1, &vector);
    gtl_projected_lit lit = gtl_project_lit(&gte, &vector, &vector, tint);
    gtl_frame_start(memory, def.viewport, gtl_light_normal(&gte, &vector), GTL_MODE_DITHER);
    return (int)use_registers(&gte, gtl_xy_word(lit.screen) ^ gtl_color_word(lit.color) ^
                                        gtl_draw_list_head(&list));
}
