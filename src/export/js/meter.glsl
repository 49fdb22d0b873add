/*{{bytes}}*/
/*{{light_probe}}*/
out vec4 welkin_out;

void main() { welkin_out = welkin_encode_probe_texel(floor(gl_FragCoord.xy), welkin_time); }
