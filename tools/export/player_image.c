#include "export/player_image.h"

#ifdef GTELIGHT_PLAYER

__asm__(".pushsection .rodata\n"
        ".balign 4\n"
        "player_start: .incbin \"" GTELIGHT_PLAYER "\"\n"
        "player_end:\n"
        ".popsection");
extern uint8_t player_start[] __attribute__((visibility("hidden")));
extern uint8_t player_end[] __attribute__((visibility("hidden")));

bool player_image(bytes *out, report *log) {
    (void)log;
    *out = (bytes){player_start, (uintptr_t)player_end - (uintptr_t)player_start};
    return true;
}

#else

bool player_image(bytes *out, report *log) {
    *out = (bytes){0};
    return report_error(log, "this gtelight was built without a MIPS compiler, so it has no player"
                             ": install gcc-mipsel-linux-gnu, then run CMake and build "
                             "again");
}

#endif
