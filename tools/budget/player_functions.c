#include "budget/player_functions.h"

#include <string.h>

const player_function PLAYER_FUNCTIONS[] = {
#ifdef GTELIGHT_PLAYER_FUNCTIONS
#include GTELIGHT_PLAYER_FUNCTIONS
#endif
    {0}};

uint32_t player_function_address(const char *name) {
    const player_function *function = PLAYER_FUNCTIONS;
    while (function->name && strcmp(function->name, name) != 0) {
        function++;
    }
    return function->address;
}
