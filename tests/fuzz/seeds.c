// fuzz_seeds FOLDER SCENE...: writes a seed for each target from each scene file, with its models
// replaced by the sandbox's. They go in FOLDER/scene, FOLDER/pack and FOLDER/gp0.
#include <string.h>
#include <sys/stat.h>

#include "fuzz/sandbox.h"
#include "fuzz/target.h"
#include "render/ps1_renderer.h"

enum { MOST_GP0_WORDS = 48, MOST_OBJECTS = 12 };

static void write_seed(const char *folder, const char *target, int number, const void *data,
                       size_t size) {
    char *own_folder = format_text("%s/%s", folder, target);
    char *path = format_text("%s/seed-%d", own_folder, number);
    mkdir(own_folder, 0777);
    REQUIRE(file_write(path, data, size, &(report){0}));
    free(path);
    free(own_folder);
}

// The first packets, linked in the order in which they lie. Read as a stream, a tag does nothing.
static size_t chain_first_packets(const gtl_draw_list *list, uint32_t words[MOST_GP0_WORDS]) {
    size_t count = 0, last = 0, available = (size_t)(list->next - list->packets);
    while (count < available && count + (list->packets[count] >> 24) < MOST_GP0_WORDS) {
        last = count;
        count += 1 + (list->packets[last] >> 24);
        memcpy(&words[last], &list->packets[last], (count - last) * sizeof *words);
        words[last] = (words[last] & ~GTL_LINK_END) | (uint32_t)(count * sizeof *words);
    }
    words[last] |= GTL_LINK_END;
    return count;
}

static void write_compiled_seeds(const char *folder, int number, scene *world, report *log) {
    compiled_scene compiled;
    ps1_renderer renderer;
    REQUIRE(sandbox_compile(world, &compiled, log) || !puts(log->error));
    write_seed(folder, "pack", number, compiled.pack.data, compiled.pack.size);
    REQUIRE(ps1_renderer_open(&renderer, compiled.pack, log));
    REQUIRE(ps1_renderer_draw(&renderer, NULL, log));
    uint32_t words[MOST_GP0_WORDS] = {0};
    size_t count = chain_first_packets(&renderer.list, words);
    REQUIRE(count);
    write_seed(folder, "gp0", number, words, count * sizeof *words);
    ps1_renderer_close(&renderer);
    compiled_scene_free(&compiled);
}

int main(int argc, char **argv) {
    REQUIRE(argc > 2);
    mkdir(argv[1], 0777);
    for (int i = 2; i < argc; i++) {
        report log = {0};
        bytes text;
        scene world;
        REQUIRE(file_read(argv[i], SIZE_MAX, &text, &log));
        REQUIRE(sandbox_import(text.data, text.size, &world, &log) || !puts(log.error));
        write_seed(argv[1], "scene", i, text.data, text.size);
        if (arrlen(world.objects) <= MOST_OBJECTS) {
            write_compiled_seeds(argv[1], i, &world, &log);
        }
        scene_free(&world);
        free(text.data);
        report_free(&log);
    }
    return 0;
}
