#include "scene_file/fields.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/spelling.h"
#include "base/value_text.h"
#include "scene/vectors.h"

static bool refuse_shape(const document *source, const field *key, const value *given,
                         const char *shape) {
    return document_refuse(source, given->line, "%s %s %s", key->key,
                           given->kind == VALUE_NONE ? "has no value; give" : "must be", shape);
}

// "0,5" between brackets or braces reaches us as two values.
static bool may_be_decimal_comma(const value *whole, const value *fraction) {
    return fraction->follows_bare_comma && text_is_digits(fraction->text) &&
           text_is_digits(whole->text + strspn(whole->text, "+-"));
}

static bool refuse_decimal_comma(const document *source, const value *whole,
                                 const value *fraction) {
    return document_refuse(source, fraction->line,
                           "\"%s,%s\" looks like a decimal comma; write a point, or put a space "
                           "after each comma between values",
                           whole->text, fraction->text);
}

static bool to_number(const document *source, const field *key, const value *given, float *out) {
    if (given->kind != VALUE_TEXT) {
        return refuse_shape(source, key, given, "a number");
    }
    const char *fault = text_to_number(given->text, out);
    if (fault) {
        return document_refuse(source, given->line, "%s: \"%s\" %s", key->key, given->text, fault);
    }
    if (key->whole && *out != floorf(*out)) {
        return document_refuse(source, given->line, "%s must be a whole number", key->key);
    }
    return key->least == key->most || (*out >= key->least && *out <= key->most) ||
           document_refuse(source, given->line, "%s: %s is out of range; use %g to %g", key->key,
                           given->text, key->least, key->most);
}

bool read_number(const document *source, const field *key, const value *given, void *out) {
    return to_number(source, key, given, &((given_number *)out)->value);
}

// [1,2,3] is three numbers, but [1,2, 3] may be two.
static bool check_commas(const document *source, const value *list) {
    bool some_spaced = false;
    for (ptrdiff_t i = 1; i < arrlen(list->items); i++) {
        some_spaced |= !list->items[i]->follows_bare_comma;
    }
    for (ptrdiff_t i = 1; some_spaced && i < arrlen(list->items); i++) {
        if (may_be_decimal_comma(list->items[i - 1], list->items[i])) {
            return refuse_decimal_comma(source, list->items[i - 1], list->items[i]);
        }
    }
    return true;
}

static bool to_three_numbers(const document *source, const field *key, const value *given,
                             const char *shape, given_vector *out) {
    if (given->kind != VALUE_LIST) {
        return refuse_shape(source, key, given, shape);
    }
    if (!check_commas(source, given)) {
        return false;
    }
    ptrdiff_t count = arrlen(given->items);
    if (count != 3) {
        bool commas = false;
        for (ptrdiff_t i = 1; count > 3 && i < count; i++) {
            commas |= may_be_decimal_comma(given->items[i - 1], given->items[i]);
        }
        return document_refuse(source, given->line, "%s must be %s, but this list has %td%s",
                               key->key, shape, count,
                               commas ? "; write a point for a decimal comma" : "");
    }
    for (int i = 0; i < 3; i++) {
        if (!to_number(source, key, given->items[i], &out->value.raw[i])) {
            return false;
        }
    }
    return true;
}

bool read_vector(const document *source, const field *key, const value *given, void *out) {
    return to_three_numbers(source, key, given, "three numbers, as in [1, 2.5, -3]", out);
}

bool read_direction(const document *source, const field *key, const value *given, void *out) {
    given_vector *direction = out;
    if (!read_vector(source, key, given, out)) {
        return false;
    }
    direction->value = unit_or_zero(direction->value);
    return !glms_vec3_eq(direction->value, 0) ||
           document_refuse(source, given->line, "%s is zero, so it has no direction", key->key);
}

bool read_scale(const document *source, const field *key, const value *given, void *out) {
    vec3s *scale = &((given_vector *)out)->value;
    if (given->kind == VALUE_TEXT) {
        if (!to_number(source, key, given, &scale->x)) {
            return false;
        }
        *scale = glms_vec3_fill(scale->x);
    } else if (!to_three_numbers(source, key, given, "one number or three", out)) {
        return false;
    }
    return (scale->x != 0 && scale->y != 0 && scale->z != 0) ||
           document_refuse(source, given->line, "%s must not be zero", key->key);
}

bool read_color(const document *source, const field *key, const value *given, void *out) {
    if (given->kind == VALUE_NONE) {
        return document_refuse(source, given->line, "%s has no value", key->key);
    }
    if (given->text[0] != '#') {
        return to_three_numbers(source, key, given, "a quoted \"#rrggbb\" or three numbers", out);
    }
    const char *fault = text_to_color(given->text, &((given_vector *)out)->value);
    return !fault ||
           document_refuse(source, given->line, "%s: \"%s\" %s", key->key, given->text, fault);
}

bool read_flag(const document *source, const field *key, const value *given, void *out) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(given->text, words[i]) == 0) {
            ((given_choice *)out)->value = (int)(i % 2);
            return true;
        }
    }
    return refuse_shape(source, key, given, "true or false");
}

bool read_choice(const document *source, const field *key, const value *given, void *out) {
    for (int i = 0; key->choices[i]; i++) {
        if (strcasecmp(given->text, key->choices[i]) == 0) {
            ((given_choice *)out)->value = i;
            return true;
        }
    }
    char *advice = spelling_advice(given->text, key->choices);
    document_refuse(source, given->line, "unknown %s \"%s\"; %s", key->key, given->text, advice);
    free(advice);
    return false;
}

bool read_text(const document *source, const field *key, const value *given, void *out) {
    ((given_text *)out)->value = given->text;
    return given->text[0] || refuse_shape(source, key, given, "some text");
}

bool read_list(const document *source, const field *key, const value *given, void *out) {
    ((given_list *)out)->items = given->items;
    return given->kind == VALUE_LIST ||
           refuse_shape(source, key, given, "a list, with \"- \" before each item, or []");
}

// "<<" takes a map, or a list of maps of which the earlier win. Null past the last.
static const value *merged_map(const value *merged, ptrdiff_t index) {
    if (merged->kind == VALUE_LIST) {
        return index < arrlen(merged->items) ? merged->items[index] : NULL;
    }
    return index == 0 ? merged : NULL;
}

const value *find_value(const value *map, const char *key, int *line) {
    const value *merged = NULL, *found = NULL, *other;
    for (ptrdiff_t i = 0; map->kind == VALUE_MAP && i < arrlen(map->items); i += 2) {
        if (strcmp(map->items[i]->text, key) == 0) {
            *line = map->items[i]->line;
            return map->items[i + 1];
        }
        merged = strcmp(map->items[i]->text, "<<") == 0 ? map->items[i + 1] : merged;
    }
    for (ptrdiff_t i = 0; merged && !found && (other = merged_map(merged, i)); i++) {
        found = find_value(other, key, line);
    }
    return found;
}

static bool refuse_unknown_key(const document *source, const field *owner, const value *key) {
    const char **keys = NULL;
    for (const field *known = owner->fields; known->key; known++) {
        arrput(keys, known->key);
    }
    arrput(keys, NULL);
    char *advice = spelling_advice(key->text, keys);
    document_refuse(source, key->line, "unknown key \"%s\" in %s; %s", key->text, owner->key,
                    advice);
    free(advice);
    arrfree(keys);
    return false;
}

static bool is_known(const field *fields, const char *key) {
    while (fields->key && strcmp(fields->key, key) != 0) {
        fields++;
    }
    return fields->key != NULL;
}

static bool check_keys(const document *source, const field *owner, const value *map) {
    for (ptrdiff_t i = 0; i < arrlen(map->items); i += 2) {
        const value *key = map->items[i], *given = map->items[i + 1];
        for (ptrdiff_t j = 0; j < i; j += 2) {
            if (strcmp(map->items[j]->text, key->text) == 0) {
                return document_refuse(source, key->line,
                                       "the key \"%s\" is repeated; it is also on line %d",
                                       key->text, map->items[j]->line);
            }
        }
        bool merges = strcmp(key->text, "<<") == 0;
        if (!merges && !is_known(owner->fields, key->text)) {
            return refuse_unknown_key(source, owner, key);
        }
        const value *other;
        for (ptrdiff_t j = 0; merges && (other = merged_map(given, j)); j++) {
            if (other->kind != VALUE_MAP) {
                return document_refuse(source, key->line, "<< merges only \"key: value\" pairs");
            }
            if (!check_keys(source, owner, other)) {
                return false;
            }
        }
    }
    return true;
}

// Unknown keys come after the known ones, as a version or a type can explain them. They come
// before the missing ones, which they can explain in turn.
bool read_map(const document *source, const field *key, const value *given, void *out) {
    if (given->kind != VALUE_MAP) {
        return refuse_shape(source, key, given, "a set of \"key: value\" pairs");
    }
    for (ptrdiff_t i = 2; i < arrlen(given->items); i += 2) {
        if (may_be_decimal_comma(given->items[i - 1], given->items[i])) {
            return refuse_decimal_comma(source, given->items[i - 1], given->items[i]);
        }
    }
    const char *missing = NULL;
    for (const field *member = key->fields; member->key; member++) {
        void *slot = (char *)out + member->offset;
        const value *found = find_value(given, member->key, slot);
        if (found && !member->read(source, member, found, slot)) {
            return false;
        }
        missing = !found && member->required ? member->key : missing;
    }
    return check_keys(source, key, given) &&
           (!missing ||
            document_refuse(source, given->line, "%s needs the key \"%s\"", key->key, missing));
}
