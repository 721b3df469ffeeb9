#include "compile/fixed_mesh.h"

#include <stdlib.h>

#include "base/unique.h"
#include "compile/convert.h"

// Normals this close light alike to half a colour step, so their face counts as flat.
enum { FLAT_TOLERANCE = GTL_ONE / 1024 };

static bool map_uvs(const surface *skin, const surface_triangle *triangle,
                    const placed_texture *texture, uint8_t texels[3][2]) {
    vec2s uvs[3];
    for (int i = 0; i < 3; i++) {
        uvs[i] = skin->vertices[triangle->corners[i]].uv;
    }
    return texture_map_triangle(texture, uvs, texels);
}

static unsigned longest_edge_if_unmappable(const surface *skin, const surface_triangle *triangle,
                                           void *materials) {
    const placed_texture *texture = material_texture(materials, triangle->material);
    uint8_t texels[3][2];
    if (!texture || map_uvs(skin, triangle, texture, texels)) {
        return 0;
    }
    unsigned mask = 0;
    float longest = -1;
    for (int i = 0; i < 3; i++) {
        float length = glms_vec2_distance2(skin->vertices[triangle->corners[i]].uv,
                                           skin->vertices[triangle->corners[(i + 1) % 3]].uv);
        if (length > longest) {
            longest = length;
            mask = 1u << i;
        }
    }
    return mask;
}

bool split_for_textures(surface *skin, const material_table *materials) {
    return surface_refine(skin, longest_edge_if_unmappable, (void *)materials,
                          COMPILE_TRIANGLE_LIMIT);
}

static bool light_alike(const fixed_shade *a, const fixed_shade *b) {
    return gtl_color_word(a->tint) == gtl_color_word(b->tint) &&
           abs(a->normal.x - b->normal.x) <= FLAT_TOLERANCE &&
           abs(a->normal.y - b->normal.y) <= FLAT_TOLERANCE &&
           abs(a->normal.z - b->normal.z) <= FLAT_TOLERANCE;
}

// The scene's fronts are anticlockwise, and the GTE's clockwise.
static const int source_corner[4] = {0, 2, 1, 1};

static fixed_shade *corner_shades(const surface *skin, const scene *world) {
    fixed_shade *shades = ALLOCATE(fixed_shade, 3 * arrlen(skin->triangles));
    for (ptrdiff_t i = 0; i < arrlen(skin->triangles); i++) {
        const scene_material *material = &world->materials[skin->triangles[i].material];
        fixed_shade *shade = &shades[3 * i];
        for (int corner = 0; corner < 3; corner++) {
            const scene_vertex *vertex = &skin->vertices[skin->triangles[i].corners[corner]];
            shade[corner].tint = to_color(glms_vec3_mul(material->color, vertex->color));
            if (!material->unlit) {
                shade[corner].normal = to_direction(vertex->normal);
            }
        }
        if (light_alike(&shade[0], &shade[1]) && light_alike(&shade[0], &shade[2])) {
            shade[1] = shade[2] = shade[0];
        }
    }
    return shades;
}

static uint32_t *add_positions(fixed_mesh *mesh, const surface *skin, double units_per_metre) {
    size_t count = arrlenu(skin->vertices), unique_count;
    gtl_point *points = ALLOCATE(gtl_point, count);
    for (size_t i = 0; i < count; i++) {
        points[i] = to_point(skin->vertices[i].position, units_per_metre);
    }
    uint32_t *ids = unique_ids(points, count, sizeof *points, &unique_count);
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == arrlenu(mesh->positions)) {
            arrput(mesh->positions, points[i]);
        }
    }
    free(points);
    return ids;
}

static uint32_t *add_shades(fixed_mesh *mesh, const surface *skin, const scene *world) {
    size_t count = 3 * arrlenu(skin->triangles), unique_count;
    fixed_shade *shades = corner_shades(skin, world);
    uint32_t *ids = unique_ids(shades, count, sizeof *shades, &unique_count);
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == arrlenu(mesh->shades)) {
            arrput(mesh->shades, shades[i]);
        }
    }
    free(shades);
    return ids;
}

fixed_mesh fixed_mesh_from_surface(const surface *skin, const scene *world,
                                   const material_table *materials, double units_per_metre) {
    fixed_mesh mesh = {0};
    uint32_t *position_ids = add_positions(&mesh, skin, units_per_metre);
    uint32_t *shade_ids = add_shades(&mesh, skin, world);
    for (ptrdiff_t i = 0; i < arrlen(skin->triangles); i++) {
        const surface_triangle *triangle = &skin->triangles[i];
        const placed_texture *texture = material_texture(materials, triangle->material);
        uint8_t texels[3][2] = {0};
        gtl_uv offset = {0};
        if (texture) {
            offset = texture_offset(texture);
            map_uvs(skin, triangle, texture, texels);
        }
        fixed_face face = {.material = triangle->material};
        for (int corner = 0; corner < 4; corner++) {
            int source = source_corner[corner];
            face.positions[corner] = position_ids[triangle->corners[source]];
            face.shades[corner] = shade_ids[3 * i + source];
            face.uvs.corners[corner] = (gtl_uv){(uint8_t)(texels[source][0] - offset.u),
                                                (uint8_t)(texels[source][1] - offset.v)};
        }
        face.flat = face.shades[0] == face.shades[1] && face.shades[0] == face.shades[2];
        const uint32_t *at = face.positions;
        if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0]) {
            arrput(mesh.faces, face);
        }
    }
    free(shade_ids);
    free(position_ids);
    return mesh;
}

void fixed_mesh_free(fixed_mesh *mesh) {
    arrfree(mesh->positions);
    arrfree(mesh->shades);
    arrfree(mesh->faces);
}
