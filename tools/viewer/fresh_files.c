#include "viewer/fresh_files.h"

#include <stdlib.h>

#include "base/system.h"
#include "scene_file/save.h"

static char *fresh_name(const char *input, const char *extension) {
    char *stem = path_stem(input), *name = NULL;
    for (int number = 1; !name || system_name_is_taken(name); number++) {
        free(name);
        name = format_text("%s-%d%s", stem, number, extension);
    }
    free(stem);
    return name;
}

static char *name_if(bool saved, char *name) {
    if (!saved) {
        free(name);
        return NULL;
    }
    return name;
}

char *save_fresh_picture(const image *picture, const char *input, report *log) {
    char *name = fresh_name(input, ".png");
    bytes file = {0};
    bool saved =
        image_encode_png(picture, name, &file, log) && file_create(name, file.data, file.size, log);
    free(file.data);
    return name_if(saved, name);
}

char *save_fresh_scene(const scene *world, report *log) {
    char *name = fresh_name(scene_path(world), ".yaml");
    return name_if(save_scene(world, name, log), name);
}
