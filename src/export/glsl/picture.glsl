uniform vec2 welkin_size; // Of the viewport, in pixels
out vec4 welkin_out;      // sRGB, premultiplied

void main() {
    vec2 pixel = vec2(gl_FragCoord.x, welkin_size.y - gl_FragCoord.y);
    welkin_out = welkin_render_pixel(pixel, welkin_size, welkin_time, true);
}
