/* The types and intrinsics common to every SIMD width. The instruction set's header defines LANES first. */
typedef float vfloat __attribute__((vector_size(LANES * 4)));
typedef uint32_t vuint __attribute__((vector_size(LANES * 4)));
typedef int32_t vmask __attribute__((vector_size(LANES * 4)));
STRUCT(vfloat2) { vfloat x, y; };
STRUCT(vfloat3) { vfloat x, y, z; };
STRUCT(vfloat4) { vfloat x, y, z, w; };

/* These accept a uniform or a per-lane value, and return a per-lane value. */
#define broadcast(x) ((x) - (vfloat){0})
#define broadcast_uint(x) ((x) + (vuint){0})
#define broadcast3(v) _Generic((v), float3: broadcast_float3, vfloat3: forward_vfloat3)(v)
#define broadcast4(v) _Generic((v), float4: broadcast_float4, vfloat4: forward_vfloat4)(v)
FN vfloat3 broadcast_float3(float3 v) { return (vfloat3){broadcast(v.x), broadcast(v.y), broadcast(v.z)}; }
FN vfloat4 broadcast_float4(float4 v) {
    return (vfloat4){broadcast(v.x), broadcast(v.y), broadcast(v.z), broadcast(v.w)};
}
FN vfloat3 forward_vfloat3(vfloat3 v) { return v; }
FN vfloat4 forward_vfloat4(vfloat4 v) { return v; }

#define any_(m) (get_lane_bitmask(m) != 0u) /* the mask has one bit per lane */
#define and_(a, b) ((a) & (b))
#define or_(a, b) ((a) | (b))
#define not_(a) (~(a))
#define vselect(m, a, b) select_lanes(m, broadcast(a), broadcast(b))
#define vselect_uint(m, a, b) ((vuint)select_lanes(m, (vfloat)broadcast_uint(a), (vfloat)broadcast_uint(b)))
/* These return `b` where `a` is NaN, so a clamp also keeps NaN out of an index. */
#define min_(a, b) min_lanes(broadcast(a), broadcast(b))
#define max_(a, b) max_lanes(broadcast(a), broadcast(b))
#define abs_(x) ((vfloat)((vuint)broadcast(x) & 0x7fffffffu))
#define floor_(x) floor_lanes(broadcast(x))
#define round_(x) ((x) - subtract_nearest_lanes(broadcast(x))) /* ties may round either way */
#define sqrt_(x) sqrt_lanes(broadcast(x))
#define rsqrt_(x) rsqrt_lanes(broadcast(x)) /* for x above zero */
#define exp2_(x) exp2_lanes(broadcast(x))
#define log2_(x) log2_lanes(broadcast(x))
#define sin_(x) sin_turns_lanes(broadcast(x) * 0.15915494f)
#define cos_(x) sin_turns_lanes(broadcast(x) * 0.15915494f + 0.25f)
#define fast_sin_turns_(turns) fast_sin_turns_lanes(broadcast(turns))
#define srgb_pow_(x) srgb_pow_lanes(broadcast(x))
#define srgb_root_(x) srgb_root_lanes(broadcast(x))
#define float_as_uint(x) ((vuint)broadcast(x))
#define to_vuint(x) ((vuint) __builtin_convertvector(broadcast(x), vmask))
#define to_vfloat(b) __builtin_convertvector((vmask)(b), vfloat)

FN vfloat load_lanes(const float *source) {
    vfloat value;
    memcpy(&value, source, sizeof value);
    return value;
}

FN void store_lanes(float *destination, vfloat value) { memcpy(destination, &value, sizeof value); }

/* Interleave the low halves, or the high halves, of `a` and `b`. */
#define zip_low(a, b) __builtin_shufflevector(a, b, ZIP_LOW)
#define zip_high(a, b) __builtin_shufflevector(a, b, ZIP_HIGH)
