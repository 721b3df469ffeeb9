#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "base/printable.h"
#include "cli/commands.h"
#include "compile/setting.h"
#include "render/ps1_renderer.h"
#include "scene/staging.h"

static void add_text(cJSON *object, const char *key, const char *text) {
    char *shown = printable(text);
    cJSON_AddStringToObject(object, key, shown);
    free(shown);
}

// To a float's six digits, so that 0.1 does not print as 0.100000001.
static void add_vector(cJSON *object, const char *key, vec3s vector) {
    double rounded[3];
    for (int i = 0; i < 3; i++) {
        char *digits = format_text("%.6g", vector.raw[i] + 0.0f);
        rounded[i] = strtod(digits, NULL);
        free(digits);
    }
    cJSON_AddItemToObject(object, key, cJSON_CreateDoubleArray(rounded, 3));
}

static void add_count(cJSON *object, const char *key, size_t count) {
    cJSON_AddNumberToObject(object, key, (double)count);
}

static uint32_t node_triangles(const gtl_pack *pack, const gtl_node *node) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->mesh_count; i++) {
        count += gtl_pack_mesh_at(pack, node->first_mesh + i).triangle_count;
    }
    return count;
}

static void add_nodes(cJSON *facts, const gtl_pack *pack) {
    cJSON *nodes = cJSON_AddArrayToObject(facts, "nodes");
    for (int32_t i = 0; i < (int32_t)pack->node_count; i++) {
        cJSON *node = cJSON_CreateObject();
        add_text(node, "name", gtl_pack_node_name(pack, i));
        cJSON_AddNumberToObject(node, "parent", pack->nodes[i].parent);
        add_count(node, "triangles", node_triangles(pack, &pack->nodes[i]));
        cJSON_AddItemToArray(nodes, node);
    }
}

static void add_textures(cJSON *facts, const compiled_scene *compiled) {
    cJSON *textures = cJSON_AddArrayToObject(facts, "textures");
    for (ptrdiff_t i = 0; i < arrlen(compiled->textures); i++) {
        const placed_texture *placed = &compiled->textures[i];
        cJSON *texture = cJSON_CreateObject();
        cJSON_AddNumberToObject(texture, "width", placed->width);
        cJSON_AddNumberToObject(texture, "height", placed->height);
        cJSON_AddNumberToObject(texture, "bits", placed->bits);
        cJSON_AddBoolToObject(texture, "repeats", placed->window != 0);
        cJSON_AddItemToArray(textures, texture);
    }
}

static void add_frame(cJSON *facts, const gtl_draw_list *list) {
    cJSON *frame = cJSON_AddObjectToObject(facts, "frame");
    add_count(frame, "drawn", list->stats.drawn);
    add_count(frame, "back_facing", list->stats.back_facing);
    add_count(frame, "out_of_view", list->stats.out_of_view);
    add_count(frame, "too_near", list->stats.too_near);
    add_count(frame, "too_large", list->stats.too_large);
    add_count(frame, "packet_bytes", (size_t)(list->next - list->packets) * sizeof(uint32_t));
}

static cJSON *gather_facts(const scene *world, const compiled_scene *compiled,
                           const ps1_renderer *renderer) {
    const gtl_pack *pack = &renderer->pack;
    const gtl_pack_header *header = pack->header;
    scene_box box = scene_bounds(world);
    cJSON *facts = cJSON_CreateObject();
    add_text(facts, "input", world->sources[0]);
    add_count(facts, "triangles", scene_triangle_count(world));
    add_count(facts, "degenerate_triangles", compiled->degenerate_count);
    add_count(facts, "positions", header->positions.count);
    add_count(facts, "shades", header->normals.count);
    add_count(facts, "clusters", header->clusters.count);
    add_count(facts, "materials", header->materials.count);
    add_count(facts, "lights", header->lights.count);
    add_vector(facts, "size", glms_vec3_sub(box.high, box.low));
    add_vector(facts, "eye", world->camera.eye);
    add_vector(facts, "target", world->camera.target);
    cJSON_AddNumberToObject(facts, "units_per_metre", pack_units_per_metre(pack->scene));
    add_count(facts, "pack_bytes", header->size);
    add_count(facts, "vram_bytes", header->texels.count * sizeof(uint32_t));
    add_frame(facts, &renderer->list);
    add_textures(facts, compiled);
    add_nodes(facts, pack);
    return facts;
}

static void print_key(const char *key) {
    for (; *key; key++) {
        putchar(*key == '_' ? ' ' : *key);
    }
}

// A number, a string, a truth or an array of numbers.
static void print_value(const cJSON *value) {
    if (cJSON_IsArray(value)) {
        for (const cJSON *item = value->child; item; item = item->next) {
            printf("%.10g%s", item->valuedouble, item->next ? ", " : "");
        }
    } else if (cJSON_IsNumber(value)) {
        printf("%.10g", value->valuedouble);
    } else {
        fputs(cJSON_IsString(value) ? value->valuestring
              : cJSON_IsTrue(value) ? "yes"
                                    : "no",
              stdout);
    }
}

// The text has the same facts as the JSON: an object is a section, and a list has a row an item.
static void print_facts(const cJSON *facts, int indent) {
    for (const cJSON *fact = facts->child; fact; fact = fact->next) {
        printf("%*s", indent, "");
        print_key(fact->string);
        if (cJSON_IsObject(fact)) {
            puts(":");
            print_facts(fact, indent + 2);
        } else if (cJSON_IsArray(fact) && !cJSON_IsNumber(fact->child)) {
            puts(fact->child ? ":" : ": none");
            int index = 0;
            for (const cJSON *row = fact->child; row; row = row->next) {
                printf("%*s  %d:", indent, "", index++);
                for (const cJSON *cell = row->child; cell; cell = cell->next) {
                    putchar(' ');
                    print_key(cell->string);
                    putchar(' ');
                    print_value(cell);
                    putchar(cell->next ? ',' : '\n');
                }
            }
        } else {
            printf(":%*s", 23 - indent - (int)strlen(fact->string), "");
            print_value(fact);
            putchar('\n');
        }
    }
}

static bool describe(const options *given, const scene *world, const compiled_scene *compiled,
                     report *log) {
    ps1_renderer renderer;
    if (!ps1_renderer_open(&renderer, compiled->pack, log)) {
        return false;
    }
    bool done = ps1_renderer_draw(&renderer, NULL, log);
    if (done) {
        cJSON *facts = gather_facts(world, compiled, &renderer);
        if (given->json) {
            char *text = cJSON_Print(facts);
            puts(text);
            free(text);
        } else {
            print_facts(facts, 0);
        }
        cJSON_Delete(facts);
    }
    ps1_renderer_close(&renderer);
    return done;
}

exit_status run_info(const options *given, report *log) {
    scene world;
    if (!load_input(given, &world, log)) {
        return STATUS_FAILED;
    }
    compiled_scene compiled;
    bool done = compile_input(given, &world, &compiled, log);
    if (done) {
        done = describe(given, &world, &compiled, log);
        report_context(log, "%s", given->input);
        compiled_scene_free(&compiled);
    }
    scene_free(&world);
    return done ? STATUS_DONE : STATUS_FAILED;
}
