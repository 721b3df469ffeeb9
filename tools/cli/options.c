#include "cli/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "import/value_text.h"
#include "pixel/pixel_renderer.h"

enum { PS1_MAX_WIDTH = 640, PS1_MAX_HEIGHT = 480, LEAST_SIZE = 32, MAX_SCALE = 16 };
enum { MAX_SCALED_SIZE = 16384 };

// Each returns null, or what is wrong with the text.
typedef const char *option_reader(const char *text, options *out);

static bool is_whole(const char *text, const char **end, long low, long high, int *out) {
    char *stop;
    long value = strtol(text, &stop, 10);
    *end = stop;
    *out = (int)value;
    return stop != text && value >= low && value <= high;
}

static const char *read_output(const char *text, options *out) {
    out->output = text;
    return NULL;
}

// Its place among `names`, which end with null, or -1.
static int choice_of(const char *text, const char *const *names) {
    for (int i = 0; names[i]; i++) {
        if (strcasecmp(text, names[i]) == 0) {
            return i;
        }
    }
    return -1;
}

#define CHOICE_OF(text, ...) choice_of(text, (const char *const[]){__VA_ARGS__, NULL})

static const char *read_pipeline(const char *text, options *out) {
    int choice = CHOICE_OF(text, [PIPELINE_PS1] = "ps1", [PIPELINE_PIXEL] = "pixel");
    out->pipeline = (pipeline_id)choice;
    return choice < 0 ? "is not ps1 or pixel" : NULL;
}

static const char *read_specular(const char *text, options *out) {
    int choice = CHOICE_OF(
        text, [SPECULAR_NONE] = "none", [SPECULAR_PHONG] = "phong", [SPECULAR_BLINN] = "blinn");
    out->shading.has_specular = true;
    out->shading.specular = (specular_model)choice;
    return choice < 0 ? "is not none, phong or blinn" : NULL;
}

static const char *read_shininess(const char *text, options *out) {
    float *exponent = &out->shading.shininess;
    out->shading.has_shininess = true;
    const char *fault = text_to_number(text, exponent);
    return fault                                          ? fault
           : *exponent >= 0 && *exponent <= MAX_SHININESS ? NULL
                                                          : "is not from 0 to 10000";
}

static const char *read_viewer(const char *text, options *out) {
    int choice = CHOICE_OF(text, "local", "distant");
    out->shading.has_viewer = true;
    out->shading.distant_viewer = choice == 1;
    return choice < 0 ? "is not local or distant" : NULL;
}

static const char *read_only(const char *text, options *out) {
    int choice = CHOICE_OF(text, "diffuse", "specular");
    out->shading.has_term = true;
    out->shading.term = choice == 1 ? TERM_SPECULAR : TERM_DIFFUSE;
    return choice < 0 ? "is not diffuse or specular" : NULL;
}

static const char *read_size(const char *text, options *out) {
    bool good = is_whole(text, &text, LEAST_SIZE, PIXEL_MAX_SIZE, &out->width) &&
                (*text == 'x' || *text == 'X') &&
                is_whole(text + 1, &text, LEAST_SIZE, PIXEL_MAX_SIZE, &out->height) && !*text;
    return good ? NULL
                : "is not a size from 32x32 to 640x480, or to 8192x8192 with --pipeline pixel";
}

static const char *read_turntable(const char *text, options *out) {
    bool good = is_whole(text, &text, 2, 1000, &out->turntable) && !*text;
    return good ? NULL : "is not a whole number from 2 to 1000";
}

static const char *read_scale(const char *text, options *out) {
    bool good = is_whole(text, &text, 1, MAX_SCALE, &out->scale) && !*text;
    return good ? NULL : "is not a whole number from 1 to 16";
}

static const char *read_max_triangles(const char *text, options *out) {
    bool good = is_whole(text, &text, 1, INT_MAX, &out->max_triangles) && !*text;
    return good ? NULL : "is not a whole number from 1 up";
}

static const char *read_eye(const char *text, options *out) {
    out->has_eye = true;
    return text_to_vector(text, &out->eye);
}

static const char *read_target(const char *text, options *out) {
    out->has_target = true;
    return text_to_vector(text, &out->target);
}

static const char *read_background(const char *text, options *out) {
    out->has_background = true;
    return text_to_color(text, &out->background);
}

static const char *read_units(const char *text, options *out) {
    const char *fault = text_to_number(text, &out->units_per_metre);
    return fault ? fault : out->units_per_metre > 0 ? NULL : "is not above zero";
}

// `count` whole numbers from 0 up, with commas between.
static bool are_wholes(const char *text, int count, int *out) {
    for (int i = 0; i < count; i++, text++) {
        if (!is_whole(text, &text, 0, INT16_MAX, &out[i])) {
            return false;
        }
        text += strspn(text, " ");
        if (*text != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
    }
    return true;
}

static const char *read_vram(const char *text, options *out) {
    int parts[4];
    if (!are_wholes(text, 4, parts)) {
        return "is not X,Y,W,H in whole pixels";
    }
    vram_rect area = {parts[0], parts[1], parts[2], parts[3]};
    if (!vram_holds(area)) {
        return "is not a rectangle inside VRAM's 1024x512 pixels";
    }
    if (out->vram_count == MAX_VRAM_AREAS) {
        return "is past the limit of 64 rectangles";
    }
    out->vram[out->vram_count++] = area;
    return NULL;
}

static const char *read_bits(const char *text, options *out) {
    int *bits = &out->tim.bits;
    bool good = are_wholes(text, 1, bits) && (*bits == 4 || *bits == 8 || *bits == 16);
    return good ? NULL : "is not 4, 8 or 16";
}

static const char *read_place(const char *text, vram_point *out) {
    int parts[2];
    if (!are_wholes(text, 2, parts) || !vram_holds((vram_rect){parts[0], parts[1], 1, 1})) {
        return "is not X,Y inside VRAM's 1024x512 pixels";
    }
    *out = (vram_point){parts[0], parts[1]};
    return NULL;
}

static const char *read_image_place(const char *text, options *out) {
    return read_place(text, &out->tim.image_at);
}

static const char *read_palette_place(const char *text, options *out) {
    const char *fault = read_place(text, &out->tim.palette_at);
    return fault                        ? fault
           : out->tim.palette_at.x % 16 ? "has an X that is not a multiple of 16"
                                        : NULL;
}

typedef struct option_spec {
    const char *name;
    char letter;
    unsigned commands;
    const char *value; // its name in the help, or null for a switch
    option_reader *read;
    size_t flag; // the offset of a switch's bool
    const char *help;
} option_spec;

#define VALUE(value, reader) value, reader, 0
#define SWITCH(field) NULL, NULL, offsetof(options, field)

// Beside its commands, an option may say what kind of input it is for.
enum { ANY = 0xFF, OF_SCENE = 0x100, OF_IMAGE = 0x200 };
enum { SCENES = ANY | OF_SCENE, IMAGES = COMMAND_EXPORT | OF_IMAGE };

static const option_spec specs[] = {
    {"output", 'o', COMMAND_RENDER | COMMAND_EXPORT, VALUE("FILE", read_output),
     "the file to write"},
    {"pipeline", 0, SCENES, VALUE("ps1|pixel", read_pipeline),
     "as the console draws (the default), or per pixel"},
    {"size", 0, SCENES, VALUE("WxH", read_size),
     "320x240 by default; ps1: to 640x480, pixel: to 8192x8192"},
    {"scale", 0, COMMAND_RENDER, VALUE("N", read_scale), "enlarge N times without smoothing"},
    {"turntable", 0, COMMAND_RENDER, VALUE("N", read_turntable),
     "circle the scene in N frames, as a .gif or an animated .png"},
    {"eye", 0, SCENES, VALUE("X,Y,Z", read_eye), "where the camera stands, with Y up"},
    {"target", 0, SCENES, VALUE("X,Y,Z", read_target), "what it looks at"},
    {"background", 0, SCENES, VALUE("RRGGBB", read_background), "the colour behind the scene"},
    {"specular", 0, SCENES, VALUE("MODEL", read_specular),
     "none, phong or blinn, for every material"},
    {"shininess", 0, SCENES, VALUE("N", read_shininess),
     "every highlight's exponent, from 0 to 10000"},
    {"viewer", 0, SCENES, VALUE("local|distant", read_viewer),
     "highlights for the eye's position, or its direction"},
    {"only", 0, SCENES, VALUE("diffuse|specular", read_only), "show one term of the lighting"},
    {"bake", 0, SCENES, SWITCH(bake), "make every object static, and bake its light"},
    {"max-triangles", 0, SCENES, VALUE("N", read_max_triangles),
     "simplify the scene to at most N triangles"},
    {"no-dither", 0, SCENES, SWITCH(no_dither), "round colours down instead of dithering"},
    {"units-per-metre", 0, SCENES, VALUE("N", read_units), "fix the fixed-point scale"},
    {"vram", 0, SCENES, VALUE("X,Y,W,H", read_vram),
     "a rectangle that textures may use; repeatable"},
    {"bits", 0, IMAGES, VALUE("4|8|16", read_bits), "a .tim's depth; by default, what it needs"},
    {"image-at", 0, IMAGES, VALUE("X,Y", read_image_place),
     "a .tim's place in VRAM; 320,0 by default"},
    {"palette-at", 0, IMAGES, VALUE("X,Y", read_palette_place),
     "its palette's place; 0,480 by default"},
    {"vram-picture", 0, COMMAND_INFO, VALUE("FILE.png", read_output),
     "draw what lies where in VRAM"},
    {"json", 0, COMMAND_INFO, SWITCH(json), "print one JSON object"},
    {"help", 'h', ANY, SWITCH(help), "print this help"},
};

enum { FIRST_CODE = 256 }; // getopt's code for specs[0], past every letter

static const option_spec *spec_for(int code) {
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        if (code == FIRST_CODE + (int)i || (code && code == specs[i].letter)) {
            return &specs[i];
        }
    }
    return NULL;
}

static bool apply(command_id command, const char *command_name, const option_spec *spec,
                  options *out, report *log) {
    if (!(spec->commands & command)) {
        return report_error(log, "%s has no option --%s", command_name, spec->name);
    }
    out->scene_option = spec->commands & OF_SCENE ? spec->name : out->scene_option;
    out->image_option = spec->commands & OF_IMAGE ? spec->name : out->image_option;
    if (!spec->read) {
        *(bool *)((char *)out + spec->flag) = true;
        return true;
    }
    const char *fault = spec->read(optarg, out);
    return !fault || report_error(log, "--%s: \"%s\" %s", spec->name, optarg, fault);
}

static bool suits_pipeline(command_id command, const char *command_name, const options *given,
                           report *log) {
    if (given->pipeline == PIPELINE_PS1 || command == COMMAND_VIEW) {
        return (given->width <= PS1_MAX_WIDTH && given->height <= PS1_MAX_HEIGHT) ||
               report_error(log, "--size: the ps1 pipeline draws at most %dx%d; %s", PS1_MAX_WIDTH,
                            PS1_MAX_HEIGHT,
                            command == COMMAND_VIEW ? "the per-pixel picture follows the window"
                                                    : "--pipeline pixel draws more");
    }
    if (command & (COMMAND_EXPORT | COMMAND_INFO)) {
        return report_error(log, "--pipeline: %s is for the console, so it takes only ps1",
                            command_name);
    }
    return MAX(given->width, given->height) * given->scale <= MAX_SCALED_SIZE ||
           report_error(log, "--scale: the picture would be over %d pixels across",
                        MAX_SCALED_SIZE);
}

bool options_parse(command_id command, int count, char **arguments, options *out, report *log) {
    struct option known[COUNT_OF(specs) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        known[i] = (struct option){specs[i].name, specs[i].value ? required_argument : no_argument,
                                   NULL, FIRST_CODE + (int)i};
    }
    *out = (options){
        .width = 320,
        .height = 240,
        .scale = 1,
        .tim = {.image_at = {320, 0}, .palette_at = {0, 480}},
    };
    for (int code; (code = getopt_long(count, arguments, ":o:h", known, NULL)) != -1;) {
        const option_spec *spec = spec_for(code);
        if (!spec && code == '?' && optopt && optopt < FIRST_CODE) {
            return report_error(log, "-%c is not an option", optopt);
        }
        if (!spec) {
            return report_error(log, "%s %s", arguments[optind - 1],
                                code == ':' ? "needs a value" : "is not an option");
        }
        if (!apply(command, arguments[0], spec, out, log)) {
            return false;
        }
    }
    if (out->help) {
        return true;
    }
    if (optind == count) {
        return report_error(log, "%s needs a model or a scene file", arguments[0]);
    }
    if (optind + 1 < count) {
        return report_error(log, "%s takes one input, but \"%s\" follows \"%s\"", arguments[0],
                            arguments[optind + 1], arguments[optind]);
    }
    out->input = arguments[optind];
    return suits_pipeline(command, arguments[0], out, log);
}

void options_print_help(command_id command, FILE *out) {
    for (const option_spec *spec = specs; spec < specs + COUNT_OF(specs); spec++) {
        if (spec->commands & command) {
            char *usage = format_text("%c%c%c --%s %s", spec->letter ? '-' : ' ',
                                      spec->letter ? spec->letter : ' ', spec->letter ? ',' : ' ',
                                      spec->name, spec->value ? spec->value : "");
            fprintf(out, "  %-28s %s\n", usage, spec->help);
            free(usage);
        }
    }
}
