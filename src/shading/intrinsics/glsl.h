/* The intrinsics in GLSL 3.30, GLSL ES 3.00 and Godot's shading language. */
#include "gpu.h"

#define float2 vec2
#define float3 vec3
#define float4 vec4
#define Texture sampler2D
#define splat3 vec3
#define splat4 vec4
#define float_as_uint floatBitsToUint
#define mix_ mix
#define fract_ fract
#define rsqrt_ inversesqrt
#define sat_(x) clamp(x, 0.0f, 1.0f)
#define fetch_(tex, column, row) \
    texelFetch(tex, clamp(ivec2(vec2(column, row)), ivec2(0), textureSize(tex, 0) - ivec2(1)), 0)
#define fetch_inside_(tex, column, row) texelFetch(tex, ivec2(vec2(column, row)), 0)
#define sample_(tex, u, v) textureLod(tex, vec2(u, v), 0.0f)
#define sample_repeat_ sample_
