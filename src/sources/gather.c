// Any number of lights as three.
//
// Each of the brightest three keeps a share of itself, which falls to nothing as the fourth
// brightest catches up, so that the two can swap unseen. All other light is summed, and dealt to
// the three with most for the emptiest. Lights merge as vectors; what cancels becomes ambient
// light, at a quarter, which is the mean of N.L over a sphere.
#include "sources/inverse_root.h"
#include "sources/reach.h"

enum { SLOTS = 3 };

// Sums stay below this, however many lights there are.
enum { BRIGHTEST = 1 << 24 };

typedef struct candidate {
    gtl_light light;
    int32_t weight;
} candidate;

// Merged lights. Each one's direction counts by its weight.
typedef struct blend {
    int32_t vector[3], color[3], weight;
} blend;

typedef struct gathering {
    candidate store[SLOTS + 1];
    candidate *ranked[SLOTS + 1]; // brightest first; the one after `count` is free
    int count;
    int32_t fourth_weight;
    blend rest;
    int32_t ambient[3];
} gathering;

// `share` is from 0 to GTL_ONE.
static int32_t part_of(int32_t value, int32_t share) {
    return (int32_t)(((int64_t)share * value + GTL_ONE / 2) >> 12);
}

// From 0 to GTL_ONE.
static int32_t ratio(uint32_t part, uint32_t whole) {
    if (part >= whole) {
        return GTL_ONE;
    }
    while (whole >> 20) {
        part >>= 4, whole >>= 4;
    }
    return (int32_t)(part * GTL_ONE / whole);
}

static void add_to_blend(blend *sum, const candidate *one, int32_t share) {
    if (sum->weight >= BRIGHTEST) {
        return;
    }
    int32_t weight = (one->weight * share) >> 12;
    sum->weight += weight;
    sum->vector[0] += part_of(weight, one->light.to_light.x);
    sum->vector[1] += part_of(weight, one->light.to_light.y);
    sum->vector[2] += part_of(weight, one->light.to_light.z);
    for (int i = 0; i < 3; i++) {
        sum->color[i] += (one->light.color[i] * share) >> 12;
    }
}

static gtl_light *free_light(gathering *all) {
    return &all->ranked[all->count]->light;
}

// Takes in the free light.
static void rank(gathering *all) {
    candidate *new = all->ranked[all->count];
    const int16_t *color = new->light.color;
    int32_t weight = (int32_t)(magnitude(color[0]) + magnitude(color[1]) + magnitude(color[2]));
    if (!weight) {
        return;
    }
    new->weight = weight;
    int place = all->count;
    for (; place && all->ranked[place - 1]->weight < weight; place--) {
        all->ranked[place] = all->ranked[place - 1];
    }
    all->ranked[place] = new;
    if (all->count < SLOTS) {
        all->count++;
        return;
    }
    all->fourth_weight = max_i32(all->fourth_weight, all->ranked[SLOTS]->weight);
    add_to_blend(&all->rest, all->ranked[SLOTS], GTL_ONE);
}

static void add_ambient(gathering *all, int channel, int32_t scattered) {
    int32_t *ambient = &all->ambient[channel];
    *ambient = clamp_i32(*ambient, -BRIGHTEST, BRIGHTEST) + scattered / 4;
}

static gtl_vec3 as_vec3(direction way) {
    return (gtl_vec3){(int16_t)((way.x + 4) >> 3), (int16_t)((way.y + 4) >> 3),
                      (int16_t)((way.z + 4) >> 3), 0};
}

// The cone's edge is widened by the object's own width, so that even a hard one takes that long to
// cross. Inside the object, the strength tends to the cone's part of a sphere.
static int32_t cone_strength(gtl_gte *gte, const gtl_light_source *spot, direction way,
                             uint32_t radius, int32_t outside) {
    gtl_vec3 axis = spot->to_light;
    int32_t cosine =
        (way.x * (axis.x / 2) >> 11) + (way.y * (axis.y / 2) >> 11) + (way.z * (axis.z / 2) >> 11);
    int32_t outer = spot->cos_outer, inner = max_i32(spot->cos_inner, outer);
    uint32_t sine_squared = (uint32_t)max_i32((1 << 30) - 1 - outer * outer, 1);
    inverse_root root = inverse_root_of(gte, sine_squared);
    int32_t sine =
        (int32_t)((uint64_t)sine_squared * (uint32_t)root.scale >> 15) >> (14 - root.shift);
    int32_t margin = 1 + part_of(sine, ratio(radius, way.length));
    int32_t low = outer - margin, high = min_i32(inner + margin, max_i32(inner, DIRECTION_ONE));
    int32_t t = ratio((uint32_t)max_i32(cosine - low, 0), (uint32_t)(high - low));
    return part_of(part_of(t, t), outside) +
           part_of((DIRECTION_ONE - outer) >> 4, GTL_ONE - outside);
}

// Returns whether it gives any light.
static bool add_source(gtl_gte *gte, gathering *all, const gtl_light_source *source,
                       const gtl_gather_def *def) {
    gtl_light *light = free_light(all);
    int32_t strength = GTL_ONE, outside = GTL_ONE;
    light->to_light = source->to_light;
    if (source->type != GTL_LAMP_DIRECTIONAL) {
        direction way =
            gtl_direction_of(gte, within_world(source->position.x) - within_world(def->centre.x),
                             within_world(source->position.y) - within_world(def->centre.y),
                             within_world(source->position.z) - within_world(def->centre.z));
        light->to_light = as_vec3(way);
        // A source that enters the object loses its direction, which flips at the centre.
        outside = way.length ? ratio(way.length, def->radius) : 0;
        if (source->range) {
            int32_t out = ratio(way.length, source->range), left = GTL_ONE - (out * out >> 12);
            strength = left * left >> 12;
        }
        if (source->type == GTL_LAMP_SPOT) {
            strength = strength * cone_strength(gte, source, way, def->radius, outside) >> 12;
        }
    }
    int32_t any = 0;
    for (int i = 0; i < 3; i++) {
        int32_t color = max_i32(source->color[i], 0) * strength >> 12;
        light->color[i] = (int16_t)color;
        any |= color;
        if (outside < GTL_ONE) {
            light->color[i] = (int16_t)(color * outside >> 12);
            add_ambient(all, i, color - light->color[i]);
        }
    }
    rank(all);
    return any;
}

// Replaces the candidate by `kept` of itself and `dealt` of the rest.
static void merge(gtl_gte *gte, gathering *all, candidate *slot, int32_t kept, int32_t dealt) {
    const blend *rest = &all->rest;
    blend sum;
    sum.weight = part_of(rest->weight, dealt);
    for (int i = 0; i < 3; i++) {
        sum.vector[i] = part_of(rest->vector[i], dealt);
        sum.color[i] = part_of(rest->color[i], dealt);
    }
    add_to_blend(&sum, slot, kept);
    direction way = gtl_direction_of(gte, sum.vector[0], sum.vector[1], sum.vector[2]);
    int32_t aligned = way.length ? ratio(way.length, (uint32_t)sum.weight) : 0;
    slot->light.to_light = as_vec3(way);
    for (int i = 0; i < 3; i++) {
        int32_t color = part_of(sum.color[i], aligned);
        slot->light.color[i] = saturate_i16(color);
        add_ambient(all, i, sum.color[i] - color);
    }
}

static void deal_out_the_rest(gtl_gte *gte, gathering *all) {
    int32_t kept[SLOTS], room[SLOTS], all_room = 0;
    for (int i = 0; i < SLOTS; i++) {
        // A light twice as bright as the fourth is kept whole.
        kept[i] = ratio((uint32_t)(all->ranked[i]->weight - all->fourth_weight),
                        (uint32_t)all->fourth_weight);
        if (kept[i] < GTL_ONE) {
            add_to_blend(&all->rest, all->ranked[i], GTL_ONE - kept[i]);
        }
    }
    uint32_t floor = (uint32_t)all->rest.weight / 4 + 1;
    for (int i = 0; i < SLOTS; i++) {
        room[i] = 1 + ratio(floor, floor + (uint32_t)(all->ranked[i]->weight * kept[i] >> 12));
        all_room += room[i];
    }
    for (int i = 0; i < SLOTS; i++) {
        merge(gte, all, all->ranked[i], kept[i], room[i] * GTL_ONE / all_room);
    }
}

static bool counts(const gtl_light_source *source, const gtl_gather_def *def) {
    if (source->flags & def->left_out_flags ||
        (source->type != GTL_LAMP_DIRECTIONAL &&
         !gtl_within_range(&source->position, &def->centre, source->range, 0))) {
        return false;
    }
    for (size_t i = 0; i < def->left_out_count; i++) {
        if (def->left_out[i] == source) {
            return false;
        }
    }
    return true;
}

static void begin(gathering *all, const gtl_light_rig *base) {
    for (int i = 0; i <= SLOTS; i++) {
        all->ranked[i] = &all->store[i];
    }
    all->count = all->fourth_weight = all->rest.weight = 0;
    for (int i = 0; i < 3; i++) {
        all->rest.vector[i] = all->rest.color[i] = 0;
        all->ambient[i] = base->ambient[i];
        *free_light(all) = base->lights[i];
        rank(all);
    }
}

bool gtl_light_rig_gather(gtl_gte *gte, gtl_light_rig *rig, const gtl_gather_def *def) {
    static const gtl_light_rig darkness;
    const gtl_light_rig *base = def->base ? def->base : &darkness;
    gathering all;
    bool begun = false, lit = false;
    for (size_t i = 0; i < def->source_count; i++) {
        if (counts(&def->sources[i], def)) {
            if (!begun) {
                begin(&all, base);
                begun = true;
            }
            lit |= add_source(gte, &all, &def->sources[i], def);
        }
    }
    if (!lit) {
        *rig = *base;
        return false;
    }
    if (all.fourth_weight) {
        deal_out_the_rest(gte, &all);
    }
    for (int i = 0; i < SLOTS; i++) {
        rig->lights[i] = i < all.count ? all.ranked[i]->light : darkness.lights[i];
        rig->ambient[i] = all.ambient[i];
    }
    return true;
}
