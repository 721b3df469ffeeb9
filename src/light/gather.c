// Any number of lights as three. The console has the same arithmetic in cop2/gather.S.
//
// A light's weight is a quarter of its channels' sum. The three heaviest take the rig's places. The
// others, the leftovers, are summed and merge into the third. Lights merge as vectors; what cancels
// becomes ambient light, at a quarter, which is the mean of N.L over a sphere.
#include "light/gather.h"

#include "light/inverse_root.h"
#include "light/rig_registers.h"

enum { PLACES = 3 };

// Merged lights. Each one's direction counts by its weight.
typedef struct blend {
    gtl_point vector, color;
    int32_t weight;
} blend;

typedef struct place {
    gtl_light *light; // in the rig
    int32_t weight;
} place;

typedef struct gathering {
    gtl_light_rig *rig;
    place places[PLACES]; // lightest first; of equals, the earlier in the rig
    blend leftovers;
    int32_t fourth; // the weight of the heaviest leftover
} gathering;

static gtl_point sum_of(gtl_point a, gtl_point b) {
    return (gtl_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static gtl_point color_of(const gtl_light *light) {
    return (gtl_point){light->color[0], light->color[1], light->color[2]};
}

static void set_color(gtl_light *light, gtl_point color) {
    light->color[0] = (int16_t)color.x;
    light->color[1] = (int16_t)color.y;
    light->color[2] = (int16_t)color.z;
}

static int32_t weight_of(const gtl_light *light) {
    const gtl_point color = color_of(light);
    return (int32_t)(magnitude(color.x) + magnitude(color.y) + magnitude(color.z) + 3) >> 2;
}

// `share` is of GTL_ONE.
static gtl_point scaled(gtl_point whole, int32_t share) {
    return (gtl_point){whole.x * share >> 12, whole.y * share >> 12, whole.z * share >> 12};
}

// The light gets `share` of the colour, and the rest becomes ambient.
static void scatter(gtl_light_rig *rig, gtl_light *light, gtl_point color, int32_t share) {
    const gtl_point kept = scaled(color, share);
    set_color(light, kept);
    rig->ambient[0] = add_i32(rig->ambient[0], (color.x - kept.x) >> 2);
    rig->ambient[1] = add_i32(rig->ambient[1], (color.y - kept.y) >> 2);
    rig->ambient[2] = add_i32(rig->ambient[2], (color.z - kept.z) >> 2);
}

// Points the light along the vector, and returns the vector's length. Zero stays zero.
static uint32_t aim(gtl_gte *gte, gtl_light *light, gtl_point v) {
    // The largest element gets 14 bits, so that the length has 14 or 15.
    const int32_t bits = (v.x ^ v.x >> 31) | (v.y ^ v.y >> 31) | (v.z ^ v.z >> 31);
    const uint32_t spare = leading_zeros(gte, (uint32_t)bits) - 1;
    const int32_t x = shifted_left(v.x, spare) >> 17, y = shifted_left(v.y, spare) >> 17;
    const int32_t z = shifted_left(v.z, spare) >> 17;
    const uint32_t square = (uint32_t)(x * x + y * y + z * z) << 2;
    const int32_t scale = // takes the length to 2^28
        (int32_t)(square >> 30 ? inverse_root_at(square) >> 1
                  : square     ? inverse_root_at(square << 2)
                               : 0);
    light->to_light =
        (gtl_vec3){(int16_t)((x * scale + 0x7FFF) >> 16), (int16_t)((y * scale + 0x7FFF) >> 16),
                   (int16_t)((z * scale + 0x7FFF) >> 16), 0};
    return multiply_high((uint32_t)scale << 17, square) << 2 >> spare;
}

static void add_to_blend(blend *sum, const gtl_light *light, int32_t weight) {
    const gtl_point way = {light->to_light.x, light->to_light.y, light->to_light.z};
    sum->vector = sum_of(sum->vector, scaled(way, weight));
    sum->color = sum_of(sum->color, color_of(light));
    sum->weight += weight;
}

// Replaces the place's light by its sum with the blend.
static void merge(gtl_gte *gte, gtl_light_rig *rig, place into, blend sum) {
    add_to_blend(&sum, into.light, into.weight);
    const uint32_t length = aim(gte, into.light, sum.vector);
    const gtl_point color = {saturate_i16(sum.color.x), saturate_i16(sum.color.y),
                             saturate_i16(sum.color.z)};
    scatter(rig, into.light, color, ratio(length, (uint32_t)sum.weight));
}

// Puts it in its order, in place of the lightest.
static void rank(place places[PLACES], place next) {
    int at = 0;
    for (; at + 1 < PLACES; at++) {
        const place *above = &places[at + 1];
        if (next.weight < above->weight ||
            (next.weight == above->weight && next.light < above->light)) {
            break;
        }
        places[at] = *above;
    }
    places[at] = next;
}

// The light, or the one whose place it takes, joins the leftovers.
static void compete(gathering *all, const gtl_light *light) {
    const place lightest = all->places[0];
    const int32_t weight = weight_of(light);
    const bool wins = weight > lightest.weight;
    if (!(all->leftovers.weight >> FULL_WEIGHT_BITS)) {
        const int32_t lesser = min_i32(weight, lightest.weight);
        add_to_blend(&all->leftovers, wins ? lightest.light : light, lesser);
        all->fourth = max_i32(all->fourth, lesser);
    }
    if (wins) {
        *lightest.light = *light;
        rank(all->places, (place){lightest.light, weight});
    }
}

// Saturating, so that a light past the world's limit stays on its own side.
static int32_t difference(int32_t a, int32_t b) {
    const int32_t wrapped = subtract_i32(a, b);
    return ((a ^ b) & (a ^ wrapped)) >= 0 ? wrapped : a < 0 ? INT32_MIN : INT32_MAX;
}

static bool is_within(int32_t offset, uint32_t range) {
    return (uint32_t)offset + range <= 2 * range;
}

// Points `light` at a point or spot light, and returns its strength at the object.
static int32_t aim_at(gtl_gte *gte, gtl_light *light, const gtl_light_source *source,
                      const gtl_gather_def *def, uint32_t *distance) {
    const gtl_point at = source->position, centre = def->centre;
    const uint32_t range = source->range;
    int32_t strength = GTL_ONE;
    if (range) {
        const gtl_point way = {subtract_i32(at.x, centre.x), subtract_i32(at.y, centre.y),
                               subtract_i32(at.z, centre.z)};
        if (!is_within(way.x, range) || !is_within(way.y, range) || !is_within(way.z, range)) {
            return 0;
        }
        *distance = aim(gte, light, way);
        const int32_t out = ratio(*distance, range), left = GTL_ONE - (out * out >> 12);
        strength = left * left >> 12;
    } else {
        *distance = aim(gte, light,
                        (gtl_point){difference(at.x, centre.x), difference(at.y, centre.y),
                                    difference(at.z, centre.z)});
    }
    if (source->type == GTL_LAMP_SPOT) {
        return strength *
                   gtl_cone_strength(gte, source, &light->to_light, *distance, def->radius) >>
               12;
    }
    return strength;
}

// Returns whether it gives any light.
static bool add_light(gtl_gte *gte, gathering *all, const gtl_light_source *source,
                      const gtl_gather_def *def) {
    gtl_light light = {{source->to_light.x, source->to_light.y, source->to_light.z, 0}, {0, 0, 0}};
    uint32_t distance = UINT32_MAX;
    const int32_t strength = source->type == GTL_LAMP_DIRECTIONAL
                                 ? GTL_ONE
                                 : aim_at(gte, &light, source, def, &distance);
    const gtl_point color = {max_i32(source->color[0], 0), max_i32(source->color[1], 0),
                             max_i32(source->color[2], 0)};
    set_color(&light, scaled(color, strength));
    if (!weight_of(&light)) {
        return false;
    }
    if (distance <= def->radius) {
        // A light that enters the object loses its direction, which flips at the centre.
        scatter(all->rig, &light, color_of(&light), distance ? ratio(distance, def->radius) : 0);
    }
    compete(all, &light);
    return true;
}

// GTL_ONE for equal weights, falling to 0 as they part by a fifth of the weight at stake.
static int32_t closeness(int32_t greater, int32_t lesser, int32_t at_stake) {
    return GTL_ONE - ratio(5 * (uint32_t)(greater - lesser), (uint32_t)at_stake);
}

// Moves `share` of the place's light to the leftovers.
static void give_up(blend *leftovers, place *from, int32_t share) {
    const gtl_point color = color_of(from->light), given = scaled(color, share);
    const int32_t weight = from->weight * share >> 12;
    set_color(from->light, given);
    add_to_blend(leftovers, from->light, weight);
    set_color(from->light, (gtl_point){color.x - given.x, color.y - given.y, color.z - given.z});
    from->weight -= weight;
}

static gtl_point dealt(gtl_point whole, int32_t share) {
    return (gtl_point){whole.x * share >> SHARE_BITS, whole.y * share >> SHARE_BITS,
                       whole.z * share >> SHARE_BITS};
}

// Lights of equal weight must be treated alike, so that they can change places unseen. Those
// close to the fourth give some of themselves to the leftovers, as it gives all. Those close to the
// third, its rivals, then share the leftovers with it.
static void deal_among_rivals(gtl_gte *gte, gathering *all) {
    blend *rest = &all->leftovers;
    const int32_t third = all->places[0].weight, at_stake = rest->weight;
    int32_t claims[PLACES], all_claims = 0;
    for (int i = 0; i < PLACES; i++) {
        claims[i] = closeness(all->places[i].weight, third, at_stake);
        all_claims += claims[i];
        give_up(rest, &all->places[i], closeness(all->places[i].weight, all->fourth, all->fourth));
    }
    for (int i = 0; i < PLACES && claims[i]; i++) {
        const int32_t share = (claims[i] << SHARE_BITS) / all_claims;
        merge(gte, all->rig, all->places[i],
              (blend){dealt(rest->vector, share), dealt(rest->color, share),
                      rest->weight * share >> SHARE_BITS});
    }
}

bool gtl_light_rig_gather(gtl_gte *gte, gtl_light_rig *rig, const gtl_gather_def *def) {
    *rig = def->base ? *def->base : gtl_dark_rig;
    const place none = {rig->lights, 0};
    gathering all = {.rig = rig, .places = {none, none, none}};
    for (gtl_light *light = rig->lights; light < rig->lights + PLACES; light++) {
        rank(all.places, (place){light, weight_of(light)});
    }
    bool lit = false;
    for (size_t i = 0; i < def->source_count; i++) {
        if (!(def->sources[i].flags & def->left_out_flags)) {
            lit |= add_light(gte, &all, &def->sources[i], def);
        }
    }
    if (5 * (all.places[1].weight - all.places[0].weight) < all.leftovers.weight) {
        deal_among_rivals(gte, &all);
    } else if (all.leftovers.weight) {
        merge(gte, rig, all.places[0], all.leftovers);
    }
    return lit;
}
