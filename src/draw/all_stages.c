// The stages of a game that does not say which it uses. The linker takes this file from the
// library only then; being weak, it also gives way where the sources are built into the game.
#include <gtelight/stages.h>

__attribute__((weak)) GTL_USE_STAGES(GTL_ALL_STAGES);
