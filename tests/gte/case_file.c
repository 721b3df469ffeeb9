#include "gte/case_file.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/support.h"

static bool parse_step(const char *line, case_step *step) {
    *step = (case_step){.action = CASE_WRITE, .mask = UINT32_MAX};
    if (sscanf(line, "w %u %x", &step->reg, &step->value) == 2) {
        return true;
    }
    step->action = CASE_EXECUTE;
    if (sscanf(line, "op %x", &step->value) == 1) {
        return true;
    }
    step->action = CASE_EXPECT;
    return sscanf(line, "r %u %x %x", &step->reg, &step->value, &step->mask) >= 2;
}

gte_case *read_case_file(const char *path, size_t *count) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    gte_case *cases = NULL, current = {0};
    *count = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        if (strchr("#\r\n", line[0]) || sscanf(line, "case %79s", current.name) == 1) {
            continue;
        }
        if (strncmp(line, "end", 3) == 0) {
            gte_case *grown = reallocarray(cases, *count + 1, sizeof *cases);
            assert_non_null(grown);
            cases = grown;
            cases[(*count)++] = current;
            current.step_count = 0;
            continue;
        }
        assert_true(current.step_count < sizeof current.steps / sizeof *current.steps);
        if (!parse_step(line, &current.steps[current.step_count++])) {
            fail_msg("%s: cannot read the line %s", path, line);
        }
    }
    fclose(file);
    return cases;
}
