void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float loop_s = welkin_get_clock(vec2(0.0)).loop_s;
    vec2 time = vec2(floor(iTime / loop_s) * loop_s, 0.0);
    time.y = iTime - time.x;
    vec2 pixel = vec2(fragCoord.x, iResolution.y - fragCoord.y);
/*{{color}}*/
}
