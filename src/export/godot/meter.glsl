/*{{bytes}}*/
/*{{light_probe}}*/
void fragment() { COLOR = welkin_encode_probe_texel(floor(UV * vec2(64.0, 10.0)), welkin_time); }
