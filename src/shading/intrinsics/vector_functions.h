/* Vector arithmetic and texture sampling: a shading language's operators, as C functions. */
#define R2(x, y) ((vfloat2){broadcast(x), broadcast(y)})
#define R3(x, y, z) ((vfloat3){broadcast(x), broadcast(y), broadcast(z)})
#define R4(x, y, z, w) ((vfloat4){broadcast(x), broadcast(y), broadcast(z), broadcast(w)})

#define clamp_(x, low, high) min_(max_(x, low), high)
#define sat_(x) clamp_(x, 0.0f, 1.0f)
#define mix_(a, b, t) mix_lanes(broadcast(a), broadcast(b), broadcast(t))
#define fract_(x) fract_lanes(broadcast(x))
#define exp_(x) exp2_((x) * 1.44269504f)
FN vfloat mix_lanes(vfloat a, vfloat b, vfloat t) { return a + (b - a) * t; }
FN vfloat fract_lanes(vfloat x) { return x - floor_(x); }

#define splat3(x) splat3_lanes(broadcast(x))
#define add3(a, b) add3_lanes(broadcast3(a), broadcast3(b))
#define sub3(a, b) sub3_lanes(broadcast3(a), broadcast3(b))
#define mul3(a, b) mul3_lanes(broadcast3(a), broadcast3(b))
#define scale3(a, s) mul3_lanes(broadcast3(a), splat3(s))
#define mix3(a, b, t) mix3_lanes(broadcast3(a), broadcast3(b), broadcast(t))
#define vselect3(m, a, b) select3_lanes(m, broadcast3(a), broadcast3(b))
#define min3(a, s) min3_lanes(broadcast3(a), broadcast(s))
#define max3(a, s) max3_lanes(broadcast3(a), broadcast(s))
#define exp3(a) exp3_lanes(broadcast3(a))
#define dot3(a, b) dot3_lanes(broadcast3(a), broadcast3(b))
#define cross3(a, b) cross3_lanes(broadcast3(a), broadcast3(b))
#define length3(a) length3_lanes(broadcast3(a))
#define normalize3(a) normalize3_lanes(broadcast3(a))
FN vfloat3 splat3_lanes(vfloat x) { return (vfloat3){x, x, x}; }
FN vfloat3 add3_lanes(vfloat3 a, vfloat3 b) { return (vfloat3){a.x + b.x, a.y + b.y, a.z + b.z}; }
FN vfloat3 sub3_lanes(vfloat3 a, vfloat3 b) { return (vfloat3){a.x - b.x, a.y - b.y, a.z - b.z}; }
FN vfloat3 mul3_lanes(vfloat3 a, vfloat3 b) { return (vfloat3){a.x * b.x, a.y * b.y, a.z * b.z}; }
FN vfloat3 mix3_lanes(vfloat3 a, vfloat3 b, vfloat t) {
    return R3(mix_(a.x, b.x, t), mix_(a.y, b.y, t), mix_(a.z, b.z, t));
}
FN vfloat3 select3_lanes(vmask m, vfloat3 a, vfloat3 b) {
    return R3(vselect(m, a.x, b.x), vselect(m, a.y, b.y), vselect(m, a.z, b.z));
}
FN vfloat3 min3_lanes(vfloat3 a, vfloat s) { return R3(min_(a.x, s), min_(a.y, s), min_(a.z, s)); }
FN vfloat3 max3_lanes(vfloat3 a, vfloat s) { return R3(max_(a.x, s), max_(a.y, s), max_(a.z, s)); }
FN vfloat3 exp3_lanes(vfloat3 a) { return R3(exp_(a.x), exp_(a.y), exp_(a.z)); }
FN vfloat dot3_lanes(vfloat3 a, vfloat3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
FN vfloat length3_lanes(vfloat3 a) { return sqrt_(dot3(a, a)); }
FN vfloat3 normalize3_lanes(vfloat3 a) { return scale3(a, rsqrt_(dot3(a, a))); }
FN vfloat3 cross3_lanes(vfloat3 a, vfloat3 b) {
    return R3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

#define splat4(x) splat4_lanes(broadcast(x))
#define xyz(a) xyz_lanes(broadcast4(a))
#define with_w(a, w) with_w_lanes(broadcast3(a), broadcast(w))
#define add4(a, b) add4_lanes(broadcast4(a), broadcast4(b))
#define sub4(a, b) sub4_lanes(broadcast4(a), broadcast4(b))
#define mul4(a, b) mul4_lanes(broadcast4(a), broadcast4(b))
#define div4(a, b) div4_lanes(broadcast4(a), broadcast4(b))
#define scale4(a, s) mul4_lanes(broadcast4(a), splat4(s))
#define mix4(a, b, t) mix4_lanes(broadcast4(a), broadcast4(b), broadcast(t))
#define vselect4(m, a, b) select4_lanes(m, broadcast4(a), broadcast4(b))
#define exp4(a) exp4_lanes(broadcast4(a))
#define dot4(a, b) dot4_lanes(broadcast4(a), broadcast4(b))
FN vfloat4 splat4_lanes(vfloat x) { return (vfloat4){x, x, x, x}; }
FN vfloat3 xyz_lanes(vfloat4 a) { return (vfloat3){a.x, a.y, a.z}; }
FN vfloat4 with_w_lanes(vfloat3 a, vfloat w) { return (vfloat4){a.x, a.y, a.z, w}; }
FN vfloat4 add4_lanes(vfloat4 a, vfloat4 b) { return (vfloat4){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
FN vfloat4 sub4_lanes(vfloat4 a, vfloat4 b) { return (vfloat4){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
FN vfloat4 mul4_lanes(vfloat4 a, vfloat4 b) { return (vfloat4){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }
FN vfloat4 div4_lanes(vfloat4 a, vfloat4 b) { return (vfloat4){a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w}; }
FN vfloat4 mix4_lanes(vfloat4 a, vfloat4 b, vfloat t) { return with_w(mix3(xyz(a), xyz(b), t), mix_(a.w, b.w, t)); }
FN vfloat4 select4_lanes(vmask m, vfloat4 a, vfloat4 b) {
    return with_w(vselect3(m, xyz(a), xyz(b)), vselect(m, a.w, b.w));
}
FN vfloat4 exp4_lanes(vfloat4 a) { return with_w(exp3(xyz(a)), exp_(a.w)); }
FN vfloat dot4_lanes(vfloat4 a, vfloat4 b) { return dot3(xyz(a), xyz(b)) + a.w * b.w; }

/* Returns the texel at an integer `column` and `row`, clamped to the edge. */
#define fetch_(texture, column, row) fetch_lanes(texture, broadcast(column), broadcast(row))
/* For coordinates known to be in range; saves a texture size query on a GPU. */
#define fetch_inside_ fetch_
/* Bilinear filtering at normalised `u` and `v`. Use sample_repeat_ for a WRAP_REPEAT texture. */
#define sample_(texture, u, v) sample_lanes(texture, broadcast(u), broadcast(v))
#define sample_repeat_(texture, u, v) sample_repeat_lanes(texture, broadcast(u), broadcast(v))

FN vfloat4 fetch_lanes(Texture texture, vfloat column, vfloat row) {
    column = clamp_(column, 0.0f, to_float(texture.width - 1));
    row = clamp_(row, 0.0f, to_float(texture.height - 1));
    return load_texels(texture.texels, to_vuint(row) * (uint)texture.width + to_vuint(column));
}

FN vfloat4 interpolate_texels(Texture texture, vuint left, vuint right, vuint top, vuint bottom, vfloat weight_x,
                              vfloat weight_y) {
    vfloat4 top_row = mix4(load_texels(texture.texels, top + left), load_texels(texture.texels, top + right), weight_x);
    vfloat4 bottom_row =
        mix4(load_texels(texture.texels, bottom + left), load_texels(texture.texels, bottom + right), weight_x);
    return mix4(top_row, bottom_row, weight_y);
}

FN vfloat4 sample_lanes(Texture texture, vfloat u, vfloat v) {
    float last_x = to_float(texture.width - 1), last_y = to_float(texture.height - 1);
    vfloat x = clamp_(u * to_float(texture.width) - 0.5f, 0.0f, last_x), left = floor_(x);
    vfloat y = clamp_(v * to_float(texture.height) - 0.5f, 0.0f, last_y), top = floor_(y);
    return interpolate_texels(texture, to_vuint(left), to_vuint(min_(left + 1.0f, last_x)),
                              to_vuint(top) * (uint)texture.width,
                              to_vuint(min_(top + 1.0f, last_y)) * (uint)texture.width, x - left, y - top);
}

/* The width and height of a WRAP_REPEAT texture are powers of two. */
FN vfloat4 sample_repeat_lanes(Texture texture, vfloat u, vfloat v) {
    uint width = (uint)texture.width, wrap_x = width - 1u, wrap_y = (uint)texture.height - 1u;
    vfloat x = u * to_float(texture.width) - 0.5f, y = v * to_float(texture.height) - 0.5f;
    vuint left = to_vuint(floor_(x)), top = to_vuint(floor_(y));
    return interpolate_texels(texture, left & wrap_x, (left + 1u) & wrap_x, (top & wrap_y) * width,
                              ((top + 1u) & wrap_y) * width, fract_(x), fract_(y));
}
