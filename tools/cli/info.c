#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/printable.h"
#include "budget/budget.h"
#include "budget/vram_map.h"
#include "cli/commands.h"
#include "scene/staging.h"

static json_t *text_fact(const char *text) {
    char *shown = printable(text);
    json_t *fact = json_string(shown);
    free(shown);
    return fact;
}

static json_t *vector_fact(vec3s vector) {
    return json_pack("[fff]", vector.x, vector.y, vector.z);
}

static void add_count(json_t *facts, const char *key, size_t count) {
    json_object_set_new(facts, key, json_integer((json_int_t)count));
}

static json_t *node_facts(const gtl_pack *pack) {
    json_t *nodes = json_array();
    for (int32_t i = 0; i < (int32_t)pack->node_count; i++) {
        const gtl_node *node = &pack->nodes[i];
        uint32_t triangles = 0;
        for (uint32_t j = 0; j < node->mesh_count; j++) {
            triangles += gtl_pack_mesh_at(pack, node->first_mesh + j).triangle_count;
        }
        json_array_append_new(nodes, json_pack("{so si si}", "name",
                                               text_fact(gtl_pack_node_name(pack, i)), "parent",
                                               node->parent, "triangles", triangles));
    }
    return nodes;
}

static json_t *texture_facts(const compiled_scene *compiled) {
    json_t *textures = json_array();
    for (ptrdiff_t i = 0; i < arrlen(compiled->textures); i++) {
        const placed_texture *placed = &compiled->textures[i];
        json_array_append_new(textures, json_pack("{si si si sb}", "width", placed->width, "height",
                                                  placed->height, "bits", placed->bits, "repeats",
                                                  placed->window != 0));
    }
    return textures;
}

static json_t *frame_facts(const frame_budget *budget) {
    const gtl_draw_stats *stats = &budget->stats;
    json_t *frame = json_object();
    add_count(frame, "drawn", stats->drawn);
    add_count(frame, "back_facing", stats->back_facing);
    add_count(frame, "out_of_view", stats->out_of_view);
    add_count(frame, "cut", stats->cut);
    add_count(frame, "pieces", stats->pieces);
    add_count(frame, "packet_bytes", budget->packet_bytes);
    return frame;
}

static json_t *cycle_facts(double cycles) {
    json_t *facts = json_object();
    add_count(facts, "cycles", (size_t)lround(cycles / 1000) * 1000);
    add_count(facts, "percent_at_30_hz", (size_t)lround(100 * cycles / CYCLES_AT_30_HZ));
    add_count(facts, "percent_at_60_hz", (size_t)lround(100 * cycles / CYCLES_AT_60_HZ));
    return facts;
}

static json_t *ram_facts(ram_use use) {
    json_t *facts = json_object();
    add_count(facts, "geometry", use.geometry);
    add_count(facts, "textures", use.textures);
    add_count(facts, "frames", use.frames);
    add_count(facts, "player", use.player);
    add_count(facts, "stack", use.stack);
    add_count(facts, "total", use.total);
    add_count(facts, "available", use.available);
    return facts;
}

static json_t *vram_facts(vram_use use) {
    json_t *facts = json_object();
    add_count(facts, "frame_buffers", use.frame_buffers);
    add_count(facts, "textures", use.textures);
    add_count(facts, "total", use.total);
    add_count(facts, "available", use.available);
    return facts;
}

static json_t *gather_facts(drawn_input *input, const frame_budget *budget) {
    const scene *world = &input->world;
    const compiled_scene *compiled = &input->compiled;
    const gtl_pack *pack = &input->renderer.pack;
    const gtl_pack_header *header = pack->header;
    scene_box box = scene_bounds(world);
    json_t *facts = json_pack("{so}", "input", text_fact(world->sources[0]));
    add_count(facts, "triangles", scene_triangle_count(world));
    add_count(facts, "degenerate_triangles", compiled->degenerate_count);
    add_count(facts, "positions", header->positions.count);
    add_count(facts, "shades", header->normals.count);
    add_count(facts, "clusters", header->clusters.count);
    add_count(facts, "materials", header->materials.count);
    add_count(facts, "lights", header->lights.count);
    json_object_set_new(facts, "size", vector_fact(glms_vec3_sub(box.high, box.low)));
    json_object_set_new(facts, "eye", vector_fact(world->camera.eye));
    json_object_set_new(facts, "target", vector_fact(world->camera.target));
    json_object_set_new(facts, "units_per_metre", json_real(compiled->space.units_per_metre));
    json_object_set_new(facts, "near_distance",
                        json_real(GTL_NEAREST_DEPTH / compiled->space.units_per_metre));
    add_count(facts, "pack_bytes", header->size);
    json_object_set_new(facts, "ram_bytes", ram_facts(budget_ram(&input->renderer)));
    json_object_set_new(facts, "vram_bytes", vram_facts(vram_used(pack)));
    json_object_set_new(facts, "frame", frame_facts(budget));
    json_object_set_new(facts, "cpu_estimate", cycle_facts(budget->cpu_cycles));
    json_object_set_new(facts, "gpu_estimate", cycle_facts(budget->gpu_cycles));
    json_object_set_new(facts, "textures", texture_facts(compiled));
    json_object_set_new(facts, "nodes", node_facts(pack));
    return facts;
}

enum { FLOAT_DIGITS = JSON_REAL_PRECISION(7), VALUE_COLUMN = 24 };

static void print_key(const char *key) {
    for (; *key; key++) {
        putchar(*key == '_' ? ' ' : *key);
    }
}

static void print_value(const json_t *value) {
    json_dumpf(value, stdout, JSON_ENCODE_ANY | FLOAT_DIGITS);
}

static void print_rows(const json_t *rows, int indent) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *key, *separator = ": ";
        json_t *cell;
        printf("%*s%zu", indent, "", i);
        json_object_foreach(json_array_get(rows, i), key, cell) {
            fputs(separator, stdout);
            print_key(key);
            putchar(' ');
            print_value(cell);
            separator = ", ";
        }
        putchar('\n');
    }
}

// The text has the same facts as the JSON: an object is a section, and a list has a row an item.
static void print_facts(json_t *facts, int indent) {
    const char *key;
    json_t *fact;
    json_object_foreach(facts, key, fact) {
        printf("%*s", indent, "");
        print_key(key);
        if (json_is_object(fact)) {
            puts(":");
            print_facts(fact, indent + 2);
        } else if (json_is_object(json_array_get(fact, 0))) {
            puts(":");
            print_rows(fact, indent + 2);
        } else {
            printf(":%*s", VALUE_COLUMN - indent - (int)strlen(key), "");
            print_value(fact);
            putchar('\n');
        }
    }
}

static bool write_vram_picture(const drawn_input *input, const char *path, report *log) {
    image picture = vram_picture(&input->compiled, &input->renderer);
    bool written = image_write_png(&picture, path, log);
    image_free(&picture);
    return written;
}

exit_status run_info(const options *given, report *log) {
    if (given->output && !path_has_extension(given->output, ".png")) {
        report_set_error(log, "--vram-picture: %s does not end in .png", given->output);
        return STATUS_USAGE;
    }
    drawn_input input;
    if (!draw_input(given, &input, log)) {
        return STATUS_FAILED;
    }
    frame_budget budget;
    if (!budget_draw(&input.renderer, NULL, &budget, log) ||
        (given->output && !write_vram_picture(&input, given->output, log))) {
        drawn_input_free(&input);
        return STATUS_FAILED;
    }
    json_t *facts = gather_facts(&input, &budget);
    if (given->json) {
        json_dumpf(facts, stdout, JSON_INDENT(2) | FLOAT_DIGITS);
        putchar('\n');
    } else {
        print_facts(facts, 0);
    }
    json_decref(facts);
    drawn_input_free(&input);
    return STATUS_DONE;
}
