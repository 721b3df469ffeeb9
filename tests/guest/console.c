// The game on the console, with its plan as the input.
#include "emulator/guest/guest.h"
#include "guest/game.h"
#include "ps1/gpu.h"
#include "ps1/registers.h"

#define IRQ_MASK PS1_REGISTER(0x1F801074)
#define COUNTER2_TARGET PS1_REGISTER(0x1F801128)
enum { IRQ_COUNTER2 = 0x40, INTERRUPT_AT_EACH_TARGET = 0x58 };

// In interrupts.S.
extern volatile uint32_t interrupt_count, interrupt_faults;
void interrupts_enable(void);

void game_gpu_upload(gtl_upload upload) {
    gtl_rect rect = upload.rect;
    ps1_gpu_upload((uint16_t)rect.x, (uint16_t)rect.y, rect.width, rect.height, upload.pixels);
}

void game_gpu_command(const uint32_t *words, size_t count) {
    ps1_gpu_command(words, count);
}

void game_gpu_send(const gtl_draw_list *list) {
    ps1_gpu_send_chain(&list->table[list->slot_count - 1]);
}

int main(void) {
    static console_record record;
    const game_plan *plan = guest_input(NULL);
    ps1_gpu_reset();
    if (plan->interrupt_cycles) {
        COUNTER2_TARGET = plan->interrupt_cycles;
        PS1_COUNTER_MODE(2) = INTERRUPT_AT_EACH_TARGET;
        IRQ_MASK = IRQ_COUNTER2;
        interrupts_enable();
    }
    game_play(plan, &record.game);
    IRQ_MASK = 0;
    record.interrupts = interrupt_count;
    record.interrupt_faults = interrupt_faults;
    guest_finish(&record, sizeof record);
}
