// In place of libFuzzer: runs a target once on each file of a folder.
#include <glob.h>

#include "base/file.h"
#include "base/memory.h"
#include "fuzz/target.h"

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
    char *pattern = format_text("%s/*", argv[1]);
    glob_t found;
    REQUIRE(glob(pattern, 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        puts(found.gl_pathv[i]);
        fflush(stdout);
        bytes input;
        REQUIRE(file_read(found.gl_pathv[i], SIZE_MAX, &input, &(report){0}));
        LLVMFuzzerTestOneInput(input.data, input.size);
        free(input.data);
    }
    globfree(&found);
    free(pattern);
    return 0;
}
