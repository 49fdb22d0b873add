// What the shaders of the scene "{{title|comment}}" share. Made by Welkin; its code is under the MIT licence.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

#define vec2 float2
#define vec3 float3
#define vec4 float4

CBUFFER_START(UnityPerMaterial)
float4 welkin_time; // The start of this loop, the seconds since then, and 1 if a script has set those
/*{{uniforms}}*/CBUFFER_END

SamplerState welkin_linear_clamp_sampler;
SamplerState welkin_linear_repeat_sampler;
/*{{textures}}*/
// Unity decodes a colour property in a linear project. Returns it re-encoded as sRGB, as the scene's code expects.
float3 welkin_read_color(float3 color) {
#ifdef UNITY_COLORSPACE_GAMMA
    return color;
#else
    float3 encoded = 1.055 * pow(max(color, 0.0), 1.0 / 2.4) - 0.055;
    return lerp(encoded, 12.92 * color, step(color, 0.0031308));
#endif
}
