/* The intrinsics in HLSL. Unity derives the two sampler states from their names. */
#include "gpu.h"

#define Texture Texture2D<float4>
#define float_as_uint asuint
#define mix_ lerp
#define fract_ frac
#define rsqrt_ rsqrt
#define sat_ saturate
#define fetch_inside_(tex, column, row) tex.Load(int3(column, row, 0))
#define sample_(tex, u, v) tex.SampleLevel(welkin_linear_clamp_sampler, float2(u, v), 0.0f)
#define sample_repeat_(tex, u, v) tex.SampleLevel(welkin_linear_repeat_sampler, float2(u, v), 0.0f)

float3 splat3(float x) { return float3(x, x, x); }
float4 splat4(float x) { return float4(x, x, x, x); }

float4 fetch_(Texture tex, float column, float row) {
    uint width, height;
    tex.GetDimensions(width, height);
    return tex.Load(int3(clamp(int2(column, row), int2(0, 0), int2(width, height) - 1), 0));
}
