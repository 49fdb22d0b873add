/* Intrinsics common to the shader dialects: a vfloat is one pixel's float, and vectors have operators. */
#define SHADER_TEXT
#define LANES 1
#define FN
#define STRUCT(name) struct name
#define vfloat float
#define vfloat2 float2
#define vfloat3 float3
#define vfloat4 float4
#define vuint uint
#define vmask bool
#define F2 float2
#define F3 float3
#define F4 float4
#define R2 float2
#define R3 float3
#define R4 float4
#define to_float float
#define to_int int
#define to_uint(x) uint(int(x))
#define to_vuint(x) uint(int(x))
#define to_vfloat(b) float(int(b))
#define broadcast(x) (x)
#define broadcast3(v) (v)
#define broadcast4(v) (v)
#define broadcast_uint(x) (x)

#define and_(a, b) ((a) && (b))
#define or_(a, b) ((a) || (b))
#define not_(a) (!(a))
#define unlikely(condition) (condition)
#define any_(m) (m)
#define vselect(m, a, b) ((m) ? (a) : (b))
#define vselect_uint vselect
#define vselect3 vselect
#define vselect4 vselect

#define min_ min
#define max_ max
#define clamp_ clamp
#define abs_ abs
#define floor_ floor
#define round_ round
#define sqrt_ sqrt
#define exp_ exp
#define exp2_ exp2
#define log2_ log2
#define sin_ sin
#define cos_ cos
#define fast_sin_turns_(turns) sin(6.28318531f * (turns))
#define srgb_pow_(x) exp2(log2(x) * 2.4f)
#define srgb_root_(x) exp2(log2(x) * (1.0f / 2.4f))

#define add3(a, b) (a + b)
#define sub3(a, b) (a - b)
#define mul3(a, b) (a * b)
#define scale3(a, s) (a * (s))
#define mix3 mix_
#define min3 min
#define max3 max
#define exp3 exp
#define dot3 dot
#define cross3 cross
#define length3 length
#define normalize3 normalize

#define xyz(a) a.xyz
#define with_w float4
#define add4 add3
#define sub4 sub3
#define mul4 mul3
#define div4(a, b) (a / b)
#define scale4 scale3
#define mix4 mix_
#define exp4 exp
#define dot4 dot
