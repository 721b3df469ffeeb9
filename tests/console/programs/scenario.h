// The first word of scenario.exe's input chooses what it does. The second is its argument.
#ifndef TESTS_CONSOLE_PROGRAMS_SCENARIO_H
#define TESTS_CONSOLE_PROGRAMS_SCENARIO_H

enum {
    SCENARIO_ECHO,      // prints the argument and returns the input
    SCENARIO_LOAD,      // reads a word at the argument
    SCENARIO_CALL,      // jumps to the argument
    SCENARIO_HANG,      // prints, and never finishes
    SCENARIO_STOPWATCH, // returns the cycles of that many turns of a two-cycle loop
    SCENARIO_UPLOAD,    // puts the input's next three words at (5, 7), three pixels wide
};

#endif
