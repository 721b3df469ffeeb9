#include "pixel/view.h"

static const float DEPTH_MARGIN = 1.01f;

bool pixel_view_init(pixel_view *view, const scene_camera *camera, scene_box bounds, report *log) {
    vec3s back = glms_vec3_sub(camera->eye, camera->target);
    float reach = (float)length_of(box_reach(bounds, camera->eye)) * DEPTH_MARGIN;
    float distance = (float)length_of(back);
    if (glms_vec3_eqv(bounds.low, bounds.high)) {
        return report_error(log, "every vertex lies at the same point");
    }
    if (!isfinite(reach) || !isfinite(distance)) {
        return report_error(log, "the scene is too large to measure");
    }
    if (distance == 0) {
        return report_error(log, "the eye and the target are the same point");
    }
    back = glms_vec3_divs(back, distance);
    vec3s level = {{back.z, 0, -back.x}};
    vec3s right = glms_vec3_eq(level, 0) ? GLMS_XUP : unit_or_zero(level);
    mat3s axes = {.col = {right, glms_vec3_cross(back, right), back}};
    *view = (pixel_view){camera->eye, glms_mat3_transpose(axes), reach};
    return true;
}

static vec3s view_offset(const pixel_view *view, vec3s offset) {
    return glms_mat3_mulv(view->rotation, glms_vec3_divs(offset, view->reach));
}

vec3s pixel_view_point(const pixel_view *view, vec3s point) {
    return view_offset(view, glms_vec3_sub(point, view->eye));
}

mat4s pixel_view_matrix(const pixel_view *view, mat4s node) {
    mat4s matrix;
    for (int i = 0; i < 3; i++) {
        matrix.col[i] = glms_vec4(view_offset(view, glms_vec3(node.col[i])), 0);
    }
    matrix.col[3] = glms_vec4(pixel_view_point(view, glms_vec3(node.col[3])), 1);
    return matrix;
}

// The cofactors, which unlike an inverse exist for a node that is scaled flat.
bool pixel_normal_matrix(mat4s matrix, mat3s *out) {
    vec3s axes[3];
    float longest = FLT_MIN;
    for (int i = 0; i < 3; i++) {
        longest = fmaxf(longest, (float)length_of(glms_vec3(matrix.col[i])));
    }
    for (int i = 0; i < 3; i++) {
        axes[i] = glms_vec3_divs(glms_vec3(matrix.col[i]), longest);
    }
    bool mirrors = glms_vec3_dot(axes[0], glms_vec3_cross(axes[1], axes[2])) < 0;
    for (int i = 0; i < 3; i++) {
        vec3s cofactors = glms_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        out->col[i] = glms_vec3_scale(cofactors, mirrors ? -1 : 1);
    }
    return mirrors;
}

mat4s pixel_projection(float fov, float aspect) {
    float zoom = 1 / tanf(glm_rad(fov) / 2), near = ldexpf(1, -VIEW_DEPTH_OCTAVES);
    return (mat4s){
        {{zoom / aspect, 0, 0, 0}, {0, zoom, 0, 0}, {0, 0, -1, -1}, {0, 0, -2 * near, 0}}};
}
