uniform vec2 welkin_size; // Of the viewport, in pixels
/*{{interpolation}}*/in vec3 welkin_view_vector; // From screen.vert
out vec4 welkin_out;      // sRGB, premultiplied

void main() {
    Ray ray = make_/*{{view}}*/_ray_from_vector(welkin_view_vector);
    vec4 color = welkin_encode_display(welkin_composite(ray, welkin_time), welkin_time, true);
    welkin_out = apply_dither(color, vec2(gl_FragCoord.x, welkin_size.y - gl_FragCoord.y));
}
