/* Monte Carlo sampling of the GGX lobe turns the sun into fireflies. The prefilter instead integrates over all texels,
   through a quadtree that approximates a distant patch as a point source. */
#include "bake/cube_light.h"

#include <math.h>
#include <stdlib.h>

#include "image_io/ktx2.h"

/* A patch is subdivided while its width exceeds this fraction of the angular scale over which the lobe varies. */
static constexpr float MAX_PATCH_WIDTH_RATIO = 0.3f;

typedef struct Vector {
    float x, y, z;
} Vector;

typedef struct Patch {
    Vector center;
    float solid_angle_sr;
    Vector flux_centroid; /* flux-weighted, which preserves the sun's direction inside a large patch */
    float flux[3];
} Patch;

/* An implicit quadtree: the six faces come first, and the four children of patch i start at CUBE_FACE_COUNT + 4i. */
struct LightTree {
    int first_leaf;
    Patch patches[];
};

static float compute_dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static Vector add_scaled(Vector sum, Vector v, float scale) {
    return (Vector){sum.x + scale * v.x, sum.y + scale * v.y, sum.z + scale * v.z};
}

static Vector normalize_vector(Vector v) { return add_scaled((Vector){}, v, 1 / sqrtf(compute_dot(v, v))); }

static Vector get_texel_direction(int side, int x, int row) {
    float s = (float)(2 * x + 1) / (float)side - 1, t = (float)(2 * (row % side) + 1) / (float)side - 1;
    const Vector faces[CUBE_FACE_COUNT] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    return normalize_vector(faces[row / side]);
}

/* The signed solid angle, in steradians, of the rectangle from a face's centre to the texel corner (x, y). */
static double compute_corner_solid_angle(int side, int x, int y) {
    double s = 2.0 * x / side - 1, t = 2.0 * y / side - 1;
    return atan(s * t / sqrt(s * s + t * t + 1));
}

static double compute_texel_solid_angle(int side, int x, int y) {
    return compute_corner_solid_angle(side, x + 1, y + 1) - compute_corner_solid_angle(side, x, y + 1) -
           compute_corner_solid_angle(side, x + 1, y) + compute_corner_solid_angle(side, x, y);
}

static void add_harmonics(double x, double y, double z, const float *rgb, double weight, double *coefficients) {
    double basis[SH_COEFFICIENT_COUNT];
    evaluate_harmonics(x, y, z, basis);
    for (int i = 0; i < SH_COEFFICIENT_COUNT * 3; i++) coefficients[i] += weight * basis[i / 3] * rgb[i % 3];
}

void wk_project_harmonics(const float *cube, int side, const Engine *engine,
                          double coefficients[SH_COEFFICIENT_COUNT * 3]) {
    for (int i = 0; i < SH_COEFFICIENT_COUNT * 3; i++) coefficients[i] = 0;
    for (int texel = 0; texel < side * side; texel++) {
        int x = texel % side, y = texel / side;
        double weight_sr = compute_texel_solid_angle(side, x, y);
        for (int row = y; row < CUBE_FACE_COUNT * side; row += side) {
            Vector d = get_texel_direction(side, x, row);
            add_harmonics((double)d.x * engine->sign_x, d.y, (double)d.z * engine->sign_z,
                          cube + 4 * ((size_t)row * (size_t)side + (size_t)x), weight_sr, coefficients);
        }
    }
    wk_window_harmonics(coefficients);
}

static int interleave_bits(int x, int y) {
    int morton_code = 0;
    for (int bit = 0; (x | y) >> bit; bit++) morton_code |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return morton_code;
}

static void fill_leaves(const float *cube, int side, Patch *leaves) {
    for (int texel = 0; texel < side * side; texel++) {
        int x = texel % side, y = texel / side, morton_code = interleave_bits(x, y);
        float solid_angle_sr = (float)compute_texel_solid_angle(side, x, y);
        for (int face = 0; face < CUBE_FACE_COUNT; face++) {
            const float *rgb = cube + 4 * (size_t)(face * side * side + texel);
            Vector direction = get_texel_direction(side, x, face * side + y);
            leaves[face * side * side + morton_code] =
                (Patch){direction,
                        solid_angle_sr,
                        direction,
                        {rgb[0] * solid_angle_sr, rgb[1] * solid_angle_sr, rgb[2] * solid_angle_sr}};
        }
    }
}

static Patch merge_patches(const Patch children[4]) {
    Patch parent = {};
    for (const Patch *child = children; child < children + 4; child++) {
        parent.solid_angle_sr += child->solid_angle_sr;
        for (int i = 0; i < 3; i++) parent.flux[i] += child->flux[i];
        parent.center = add_scaled(parent.center, child->center, child->solid_angle_sr);
    }
    float total_flux = parent.flux[0] + parent.flux[1] + parent.flux[2];
    for (const Patch *child = children; total_flux > 0 && child < children + 4; child++)
        parent.flux_centroid = add_scaled(parent.flux_centroid, child->flux_centroid,
                                          (child->flux[0] + child->flux[1] + child->flux[2]) / total_flux);
    parent.center = normalize_vector(parent.center);
    parent.flux_centroid = total_flux > 0 ? normalize_vector(parent.flux_centroid) : parent.center;
    return parent;
}

LightTree *wk_light_tree_create(const float *cube, int side) {
    int leaves = CUBE_FACE_COUNT * side * side, first_leaf = (leaves - CUBE_FACE_COUNT) / 3;
    LightTree *tree = calloc(1, sizeof *tree + (size_t)(first_leaf + leaves) * sizeof(Patch));
    if (!tree) return nullptr;
    tree->first_leaf = first_leaf;
    fill_leaves(cube, side, tree->patches + first_leaf);
    for (int i = first_leaf - 1; i >= 0; i--) tree->patches[i] = merge_patches(&tree->patches[CUBE_FACE_COUNT + 4 * i]);
    return tree;
}

/* GGX D(h) (n . l), up to a constant factor; `cos_angle` is n . l. With v = n, (n . h)^2 is (1 + n . l) / 2. */
static inline float evaluate_ggx_lobe(float cos_angle, float alpha_squared) {
    float denominator = (1 - cos_angle) * (1 - alpha_squared) + 2 * alpha_squared;
    return (cos_angle > 0 ? cos_angle : 0) / (denominator * denominator);
}

/* A packet of texels traverses the tree together, one texel per SIMD lane. */
enum { PACKET_SIZE = 8, MAX_STACK_SIZE = 64 };

typedef struct TexelPacket {
    float x[PACKET_SIZE], y[PACKET_SIZE], z[PACKET_SIZE];
    float red[PACKET_SIZE], green[PACKET_SIZE], blue[PACKET_SIZE], weight[PACKET_SIZE];
} TexelPacket;

static bool needs_subdivision(const Patch *patch, const TexelPacket *packet, float alpha_squared) {
    float max_cosine = -1;
#pragma omp simd reduction(max : max_cosine)
    for (int i = 0; i < PACKET_SIZE; i++) {
        float cos_angle =
            patch->center.x * packet->x[i] + patch->center.y * packet->y[i] + patch->center.z * packet->z[i];
        max_cosine = cos_angle > max_cosine ? cos_angle : max_cosine;
    }
    bool is_behind = max_cosine < 0 && max_cosine * max_cosine > patch->solid_angle_sr;
    float scale_squared = 2 * (1 - max_cosine) + 4 * alpha_squared; /* the lobe is about 2 alpha wide */
    return !is_behind && patch->solid_angle_sr >
                             MAX_PATCH_WIDTH_RATIO * MAX_PATCH_WIDTH_RATIO * (scale_squared < 1 ? scale_squared : 1);
}

static void accumulate_patch(const Patch *restrict patch, float alpha_squared, TexelPacket *restrict packet) {
    Vector center = patch->center, centroid = patch->flux_centroid;
#pragma omp simd
    for (int i = 0; i < PACKET_SIZE; i++) {
        float lobe_weight = evaluate_ggx_lobe(
            centroid.x * packet->x[i] + centroid.y * packet->y[i] + centroid.z * packet->z[i], alpha_squared);
        packet->red[i] += lobe_weight * patch->flux[0];
        packet->green[i] += lobe_weight * patch->flux[1];
        packet->blue[i] += lobe_weight * patch->flux[2];
        packet->weight[i] +=
            patch->solid_angle_sr *
            evaluate_ggx_lobe(center.x * packet->x[i] + center.y * packet->y[i] + center.z * packet->z[i],
                              alpha_squared);
    }
}

static void traverse_tree(const LightTree *tree, float alpha_squared, TexelPacket *packet) {
    int stack[MAX_STACK_SIZE] = {0, 1, 2, 3, 4, 5};
    for (int count = CUBE_FACE_COUNT; count > 0;) {
        int index = stack[--count];
        if (index < tree->first_leaf && needs_subdivision(&tree->patches[index], packet, alpha_squared))
            for (int child = 0; child < 4; child++) stack[count++] = CUBE_FACE_COUNT + 4 * index + child;
        else
            accumulate_patch(&tree->patches[index], alpha_squared, packet);
    }
}

void wk_prefilter_row(const LightTree *tree, float roughness, int side, int row, float *rgba) {
    float alpha = roughness * roughness;
    for (int first = 0; first < side; first += PACKET_SIZE) {
        TexelPacket packet = {};
        for (int i = 0; i < PACKET_SIZE; i++) {
            Vector normal = get_texel_direction(side, (first + i) % side, row);
            packet.x[i] = normal.x;
            packet.y[i] = normal.y;
            packet.z[i] = normal.z;
        }
        traverse_tree(tree, alpha * alpha, &packet);
        for (int i = 0; i < PACKET_SIZE && first + i < side; i++, rgba += 4) {
            rgba[0] = packet.red[i] / packet.weight[i];
            rgba[1] = packet.green[i] / packet.weight[i];
            rgba[2] = packet.blue[i] / packet.weight[i];
            rgba[3] = 1;
        }
    }
}
