/*{{pixel_ray}}*/
// The script's time, or else Unity's own.
float2 welkin_get_time() {
    if (welkin_time.z > 0.0) return welkin_time.xy;
    float loop_s = welkin_get_clock(float2(0.0, 0.0)).loop_s;
    float start_s = floor(_Time.y / loop_s) * loop_s;
    return float2(start_s, _Time.y - start_s);
}

struct WelkinVertex {
    float4 position : POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct WelkinPixel {
    float4 position : SV_POSITION;
    float3 direction : TEXCOORD0;
    UNITY_VERTEX_OUTPUT_STEREO
};

WelkinPixel welkin_vertex(WelkinVertex vertex) {
    WelkinPixel pixel;
    UNITY_SETUP_INSTANCE_ID(vertex);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(pixel);
/*{{vertex_code}}*/
    return pixel;
}

float4 welkin_fragment(WelkinPixel pixel) : SV_Target {
    float2 time = welkin_get_time();
    float3 direction = /*{{direction}}*/;
    Ray ray = welkin_make_pixel_ray(direction, ddx(direction), ddy(direction));
    float4 color = welkin_encode_display(welkin_composite(ray, time), time, true);
    color.rgb = welkin_apply_dither(color.rgb, pixel.position.xy);
#ifndef UNITY_COLORSPACE_GAMMA
    color.rgb = decode_srgb(color.rgb);
#endif
    return color;
}
