// Reads any bytes as a scene file. One that is accepted must save, and compile or say why not.
#include <gtelight/pack.h>

#include "fuzz/sandbox.h"
#include "fuzz/target.h"
#include "scene_file/save.h"
#include "support/support.h"

// Compiling takes far longer than reading, so only a share of the scenes gets that far.
enum { MOST_COMPILED_OBJECTS = 4, COMPILE_ONE_IN = 8 };

static void save(const scene *world) {
    static const char *path;
    path = path ? path : scratch_path("saved.yaml");
    report log = {0};
    REQUIRE(save_scene(world, path, &log) || !puts(log.error));
    remove(path);
    report_free(&log);
}

static void compile(scene *world, report *log) {
    compiled_scene compiled;
    if (!sandbox_compile(world, &compiled, log)) {
        REQUIRE(log->error);
        return;
    }
    gtl_pack pack;
    REQUIRE(gtl_pack_open(&pack, compiled.pack.data, compiled.pack.size) == GTL_OK);
    compiled_scene_free(&compiled);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    scene world;
    report log = {0};
    if (sandbox_import(data, size, &world, &log)) {
        save(&world);
        if (size % COMPILE_ONE_IN == 0 && arrlen(world.objects) <= MOST_COMPILED_OBJECTS) {
            compile(&world, &log);
        }
        scene_free(&world);
    } else {
        REQUIRE(log.error);
    }
    report_free(&log);
    return 0;
}
