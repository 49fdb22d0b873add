/* Compares the vector maths with the C library, and tests the noise statistically. */
#include "support/image.h"

#ifdef __x86_64__
#define SIMD_sse2
#else
#define SIMD_neon
#endif
#include "shading/intrinsics/cpu.h"
#include "shading/color.h"
#include "shading/noise.h"

static void test_functions_match_c_library(void **) {
    for (int i = -2000; i <= 2000; i++) {
        float x = (float)i * 0.00731f, positive = exp2f(x * 5);
        assert_near(exp2_(x)[0] / exp2((double)x), 1, 4e-7);
        assert_near(log2_(positive)[1], log2((double)positive), 8e-6);
        assert_near(sin_(x)[2], sin((double)x), 3e-6);
        assert_near(cos_(x)[3], cos((double)x), 3e-6);
        assert_near(fast_sin_turns_(x)[0], sin(6.283185307179586 * x), 3e-4);
        assert_near(round_(x + 1e-3f)[1], round((double)x + 1e-3), 0);
        assert_true(floor_(x * 1e9f)[0] == floorf(x * 1e9f) && floor_(x)[0] == floorf(x));
        assert_near(compute_atan2(broadcast(cosf(x)), broadcast(sinf(x)))[0], atan2(sin((double)x), cos((double)x)),
                    1e-6);
    }
}

/* The sRGB transfer function of IEC 61966-2-1. */
static double decode_reference_srgb(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static void test_srgb_curves_match_standard(void **) {
    for (int i = -800; i <= 1500; i++) {
        float encoded = exp2f((float)i * 0.0117f), linear = (float)decode_reference_srgb(encoded);
        assert_near(decode_srgb_channel(broadcast(encoded))[0] / linear, 1, 1e-4);
        assert_near(encode_srgb_channel(broadcast(linear))[0] / encoded, 1, 1e-4);
        assert_near(decode_reference_srgb(add_linear_to_srgb_channel(broadcast(encoded), broadcast(linear))[0]) /
                        linear,
                    2, 1e-3);
        if (encoded > 1) continue;
        assert_near(255 * add_linear_to_srgb_channel(broadcast(encoded), broadcast(0.0f))[0], 255 * encoded, 0.05);
        assert_near(decode_reference_srgb(add_linear_to_srgb_channel(broadcast(encoded), broadcast(0.3f))[0]),
                    linear + 0.3, 1e-3);
    }
    assert_near(decode_srgb_channel(broadcast(1.0f))[0], 1, 1e-6);
    assert_near(encode_srgb_channel(broadcast(1.0f))[0], 1, 1e-6);
}

static void test_smoothstep_handles_reversed_and_equal_edges(void **) {
    assert_near(smoothstep_(3.0f, 1.0f, broadcast(0.0f))[0], 1, 0);
    assert_near(smoothstep_(3.0f, 1.0f, broadcast(2.5f))[0], 0.15625, 1e-6);
    assert_near(smoothstep_(3.0f, 1.0f, broadcast(4.0f))[0], 0, 0);
    assert_near(smoothstep_(2.0f, 2.0f, broadcast(1.999f))[0], 0, 0);
    assert_near(smoothstep_(2.0f, 2.0f, broadcast(2.001f))[0], 1, 0);
}

static void test_textures_interpolate_clamp_and_repeat(void **) {
    const float texels[] = {0, 1, 2, 3, 10, 11, 12, 13, 20, 21, 22, 23, 30, 31, 32, 33};
    Texture texture = {texels, 2, 2};
    vfloat4 fetched = fetch_(texture, ((vfloat){0, 1, 5, NAN}), ((vfloat){1, 0, 5, -3}));
    assert_true(fetched.x[0] == 20 && fetched.y[1] == 11 && fetched.z[2] == 32 && fetched.w[3] == 3);
    assert_near(sample_(texture, 0.5f, 0.375f).y[0], 11, 1e-5);
    assert_near(sample_(texture, 0.0f, 0.25f).x[0], 0, 1e-5);
    assert_near(sample_repeat_(texture, -1.0f, 0.25f).x[0], 5, 1e-5);
}

enum { LATTICE_SIZE = 64, CELL_COUNT = LATTICE_SIZE * LATTICE_SIZE * LATTICE_SIZE, MAX_OFFSET = 4 };
static float lattice[CELL_COUNT];

static int fill_lattice(void **) {
    for (int i = 0; i < CELL_COUNT; i++) {
        int x = i % LATTICE_SIZE - 20, y = i / LATTICE_SIZE % LATTICE_SIZE - 20,
            z = i / (LATTICE_SIZE * LATTICE_SIZE) - 20;
        lattice[i] = sample_value_noise_3d(R3((float)x, (float)y, (float)z), 12345u)[0];
    }
    return 0;
}

static void test_lattice_points_are_uncorrelated(void **) {
    enum { COUNT = CELL_COUNT / 4, SPAN = 2 * MAX_OFFSET + 1 };
    for (int offset = 0; offset < SPAN * SPAN * MAX_OFFSET; offset++) {
        int step = offset % SPAN - MAX_OFFSET + (offset / SPAN % SPAN - MAX_OFFSET) * LATTICE_SIZE +
                   offset / (SPAN * SPAN) * LATTICE_SIZE * LATTICE_SIZE;
        double sum = 0;
        for (int i = COUNT; i < 2 * COUNT; i++) sum += lattice[i] * lattice[i + step];
        assert_near(12 * sum / COUNT, step == 0 ? 1 : 0, 5 / sqrt(COUNT));
    }
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void test_lattice_values_are_uniform_and_distinct(void **) {
    qsort(lattice, CELL_COUNT, sizeof *lattice, compare_floats);
    int distinct_count = 1;
    for (int i = 1; i < CELL_COUNT; i++) {
        distinct_count += lattice[i] != lattice[i - 1];
        assert_near(lattice[i], (double)i / CELL_COUNT - 0.5, 0.004);
    }
    assert_between((double)distinct_count / CELL_COUNT, 0.99, 1);
}

static void test_cylinder_noise_is_periodic(void **) {
    for (int row = -20; row < 20; row++) {
        vfloat samples =
            sample_cylinder_noise((vfloat){0.0f, 1.0f, 0.9999f, 0.5f}, 37.0f, broadcast((float)row * 0.7f), 9u);
        assert_near(samples[1], samples[0], 1e-6);
        assert_near(samples[2], samples[0], 1e-3);
        assert_true(samples[3] != samples[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_functions_match_c_library),
        cmocka_unit_test(test_srgb_curves_match_standard),
        cmocka_unit_test(test_smoothstep_handles_reversed_and_equal_edges),
        cmocka_unit_test(test_textures_interpolate_clamp_and_repeat),
        cmocka_unit_test_setup(test_lattice_points_are_uncorrelated, fill_lattice),
        cmocka_unit_test_setup(test_lattice_values_are_uniform_and_distinct, fill_lattice),
        cmocka_unit_test(test_cylinder_noise_is_periodic),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
