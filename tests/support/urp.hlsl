// Stands in for URP's Core.hlsl, with the signatures of what the export uses and the names that it takes.
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(vertex)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(pixel)
#define PI 3.14159265
#define TWO_PI 6.28318531
#define HALF_PI 1.57079633
#define real float
#define vfloat2 float2
#define vfloat3 float3
#define vfloat4 float4

float4 _Time;
float4x4 unity_ObjectToWorld, unity_MatrixV, glstate_matrix_projection;

float3 TransformObjectToWorld(float3 p) { return mul(unity_ObjectToWorld, float4(p, 1.0)).xyz; }
float3 TransformObjectToWorldDir(float3 d, bool doNormalize) { return mul((float3x3)unity_ObjectToWorld, d); }
float3 TransformWorldToView(float3 p) { return mul(unity_MatrixV, float4(p, 1.0)).xyz; }
float4 TransformWViewToHClip(float3 p) { return mul(glstate_matrix_projection, float4(p, 1.0)); }
float4 TransformObjectToHClip(float3 p) { return TransformWViewToHClip(TransformWorldToView(TransformObjectToWorld(p))); }
