uniform vec2 welkin_size; // Of the viewport, in pixels
/*{{interpolation}}*/out vec3 welkin_view_vector;

// Draw three vertices, with no attributes, to cover the viewport. The view is computed per vertex, not per pixel.
void main() {
    vec2 uv = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
    View view = make_/*{{view}}*/_view(welkin_camera_params(welkin_time), welkin_size);
    welkin_view_vector = make_/*{{view}}*/_view_vector(view, uv.x * welkin_size.x, (1.0 - uv.y) * welkin_size.y);
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
