// To view space, scaled so that the whole scene lies within 1 of the eye.
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec3 vertex_color;

uniform mat4 projection;
uniform mat4 to_view;
uniform mat3 normal_to_view;

// A pixel's centre can lie outside a triangle that covers some of its samples. `centroid` keeps
// these from running on past the triangle's edge there.
centroid out vec3 position;
centroid out vec3 normal;
centroid out vec3 tint;
out vec2 uv;

void main() {
    position = (to_view * vec4(vertex_position, 1.0)).xyz;
    normal = normal_to_view * vertex_normal;
    normal *= inversesqrt(max(dot(normal, normal), 1e-36));
    tint = vertex_color;
    uv = vertex_uv;
    gl_Position = projection * vec4(position, 1.0);
}
