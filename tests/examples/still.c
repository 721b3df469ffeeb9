// Linked round example_draw, this ends an example once the frame that its input names is shown.
#include "emulator/guest/guest.h"
#include "platform/platform.h"

void unwrapped_draw(gtl_gte *gte, gtl_draw_list *list,
                    int32_t frame) __asm__("__real_example_draw");
void wrapped_draw(gtl_gte *gte, gtl_draw_list *list, int32_t frame) __asm__("__wrap_example_draw");

// One frame is built while the one before is drawn and the one before that is shown.
void wrapped_draw(gtl_gte *gte, gtl_draw_list *list, int32_t frame) {
    const int32_t *wanted = guest_input(NULL);
    if (frame == *wanted + 2) {
        guest_finish(NULL, 0);
    }
    unwrapped_draw(gte, list, frame);
}
