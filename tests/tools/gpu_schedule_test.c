/* Dispatch sizing on simulated costs, and then split dispatches and context resets on a real driver. */
#include <stdio.h>
#include <string.h>

#include "backends/opengl/state.h"
#include "support/random_scenes.h"

constexpr double WATCHDOG_S = 0.640;

/* The groups of a 3840x2160 image at --quality exact. */
enum { COLUMN_COUNT = 480, ROW_COUNT = 135, THREADS_PER_GROUP = 128 };

typedef double (*CostFunction)(int column, int row);

static double get_uniform_cost(int, int) { return 1; }
/* Clear sky, then a band of cloud at the horizon, then the ground. */
static double get_horizon_cost(int, int row) { return row >= 100 && row < 112 ? 1000 : 1; }
static double get_disc_cost(int column, int row) { return hypot(column - 300, row - 70) < 30 ? 500 : 1; }

typedef struct Simulation {
    int dispatch_count;
    double max_duration_s, total_duration_s;
} Simulation;

static double sum_costs(CostFunction get_cost, Lattice lattice) {
    double sum = 0;
    for (int y = 0; y < lattice.count[1]; y++)
        for (int x = 0; x < lattice.count[0]; x++)
            sum += get_cost(lattice.offset[0] + x * lattice.stride[0], lattice.offset[1] + y * lattice.stride[1]);
    return sum;
}

/* The frame takes `frame_s` in all, each dispatch `latency_s` more, and the schedule expects `expected_frame_s`. */
static Simulation simulate_frame(CostFunction get_cost, double frame_s, double latency_s, double expected_frame_s) {
    double cost_scale = frame_s / sum_costs(get_cost, (Lattice){{COLUMN_COUNT, ROW_COUNT}, {1, 1}, {0, 0}});
    double group_cost_s = expected_frame_s / (COLUMN_COUNT * ROW_COUNT);
    Schedule schedule = wk_begin_schedule(DEFAULT_DISPATCH_LIMITS, COLUMN_COUNT, ROW_COUNT, THREADS_PER_GROUP);
    Simulation result = {};
    while (!wk_is_schedule_finished(&schedule)) {
        Lattice lattice = wk_schedule_dispatch(&schedule, group_cost_s);
        double duration_s = latency_s + cost_scale * sum_costs(get_cost, lattice);
        group_cost_s = duration_s / count_lattice_groups(lattice);
        result.dispatch_count++;
        result.max_duration_s = fmax(result.max_duration_s, duration_s);
        result.total_duration_s += duration_s;
    }
    return result;
}

static void test_dispatches_stay_below_watchdog(void **) {
    const CostFunction cost_functions[] = {get_uniform_cost, get_horizon_cost, get_disc_cost};
    const double frame_durations_s[] = {0.1, 0.7, 5, 60};
    for (size_t i = 0; i < sizeof cost_functions / sizeof *cost_functions; i++)
        for (size_t j = 0; j < sizeof frame_durations_s / sizeof *frame_durations_s; j++) {
            double frame_s = frame_durations_s[j];
            assert_between(simulate_frame(cost_functions[i], frame_s, 0, INFINITY).max_duration_s, 0, WATCHDOG_S);
            /* The previous frame was 50 times cheaper. */
            assert_between(simulate_frame(cost_functions[i], frame_s, 0, frame_s / 50).max_duration_s, 0, WATCHDOG_S);
        }
}

static void test_splitting_adds_little_overhead(void **) {
    assert_int_equal(simulate_frame(get_horizon_cost, 0.003, 1e-4, 0.003).dispatch_count, 1);
    assert_between(simulate_frame(get_uniform_cost, 0.003, 1e-4, INFINITY).dispatch_count, 2, 12);
    assert_between(simulate_frame(get_horizon_cost, 2, 1e-3, 2).total_duration_s, 2, 2.2);
    /* A latency above the target duration must not shrink dispatches to single groups. */
    assert_between(simulate_frame(get_uniform_cost, 1, 0.1, INFINITY).dispatch_count, 2,
                   COLUMN_COUNT * ROW_COUNT / 32.0);
}

static void test_every_group_is_dispatched_once(void **) {
    enum { MAX_SIDE = 70 };
    uint64_t seed = 5;
    for (int trial = 0; trial < 500; trial++) {
        int column_count = 1 + (int)(MAX_SIDE * pow(draw_random_fraction(&seed), 2));
        int row_count = 1 + (int)(MAX_SIDE * pow(draw_random_fraction(&seed), 2));
        int visit_counts[MAX_SIDE][MAX_SIDE] = {};
        Schedule schedule = wk_begin_schedule((DispatchLimits){0.008, 0.04, 1}, column_count, row_count, 32);
        while (!wk_is_schedule_finished(&schedule)) {
            Lattice lattice = wk_schedule_dispatch(&schedule, pow(10, -6 * draw_random_fraction(&seed)));
            for (int y = 0; y < lattice.count[1]; y++)
                for (int x = 0; x < lattice.count[0]; x++)
                    visit_counts[lattice.offset[1] + y * lattice.stride[1]]
                                [lattice.offset[0] + x * lattice.stride[0]]++;
        }
        for (int y = 0; y < MAX_SIDE; y++)
            for (int x = 0; x < MAX_SIDE; x++) assert_int_equal(visit_counts[y][x], x < column_count && y < row_count);
    }
}

static void test_estimate_rises_at_once_and_falls_gradually(void **) {
    assert_near(wk_update_cost_estimate(INFINITY, 2), 2, 0);
    assert_near(wk_update_cost_estimate(1, 100), 100, 0);
    assert_between(wk_update_cost_estimate(100, 1), 50, 99);
}

/* libepoxy calls through these pointers, so the tests can replace them. */
static PFNGLDISPATCHCOMPUTEPROC real_dispatch;
static int dispatch_count, reset_at_dispatch;

static void count_dispatch(GLuint x, GLuint y, GLuint z) {
    dispatch_count++;
    real_dispatch(x, y, z);
}

/* As a driver does, this reports a reset only until it has recovered. */
static GLenum get_mock_reset_status(void) {
    if (!reset_at_dispatch || dispatch_count < reset_at_dispatch) return GL_NO_ERROR;
    reset_at_dispatch = 0;
    return GL_GUILTY_CONTEXT_RESET_ARB;
}

static welkin_gpu *open_instrumented_gpu(DispatchLimits limits) {
    welkin_gpu *gpu;
    assert_int_equal(welkin_gpu_open(true, &gpu, nullptr), WELKIN_OK);
    gpu->dispatch_limits = limits;
    real_dispatch = (PFNGLDISPATCHCOMPUTEPROC)eglGetProcAddress("glDispatchCompute");
    epoxy_glDispatchCompute = count_dispatch;
    dispatch_count = 0;
    return gpu;
}

enum { WIDTH = 500, HEIGHT = 290 };
static const DispatchLimits UNSPLIT = {INFINITY, INFINITY, 1 << 30}, FINELY_SPLIT = {0, 0, 700};

static welkin_status render_frame(welkin_gpu *gpu, const welkin_scene *scene, float *pixels, welkin_error *error) {
    welkin_status status = welkin_gpu_prepare(gpu, scene, &(welkin_shot){.width = WIDTH, .height = HEIGHT}, error);
    welkin_image image = {.width = WIDTH, .height = HEIGHT, .format = WELKIN_RGBA_FLOAT};
    image.pixels = pixels;
    return status == WELKIN_OK ? welkin_gpu_draw(gpu, &image, error) : status;
}

/* Together the scenes cover texture passes, low-resolution passes, and each arrangement of pixels in a thread. */
static void test_bytes_do_not_depend_on_splitting(void **) {
    static float expected[HEIGHT][WIDTH][4], actual[HEIGHT][WIDTH][4];
    welkin_scene *scenes[] = {make_scene("night-sky", "camera.fov=20", nullptr), make_scene("plasma-sun", nullptr),
                              make_scene("clear-sky", "scene.quality=exact", nullptr)};
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        welkin_gpu *gpu = open_instrumented_gpu(UNSPLIT);
        assert_int_equal(render_frame(gpu, scenes[i], **expected, nullptr), WELKIN_OK);
        welkin_gpu_close(gpu);
        int unsplit_count = dispatch_count;
        const DispatchLimits limits[] = {FINELY_SPLIT, DEFAULT_DISPATCH_LIMITS};
        for (size_t j = 0; j < sizeof limits / sizeof *limits; j++) {
            gpu = open_instrumented_gpu(limits[j]);
            assert_int_equal(render_frame(gpu, scenes[i], **actual, nullptr), WELKIN_OK);
            welkin_gpu_close(gpu);
            assert_true(dispatch_count > unsplit_count);
            assert_memory_equal(actual, expected, sizeof expected);
        }
        welkin_scene_destroy(scenes[i]);
    }
}

static void test_reset_is_reported_until_gpu_is_reopened(void **) {
    static float pixels[HEIGHT][WIDTH][4];
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    const DispatchLimits limits[] = {UNSPLIT, FINELY_SPLIT};
    epoxy_glGetGraphicsResetStatusARB = get_mock_reset_status;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        for (int reads_back = 0; reads_back <= 1; reads_back++) {
            welkin_gpu *gpu = open_instrumented_gpu(limits[i]);
            GLint strategy;
            glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY_ARB, &strategy);
            assert_int_equal(strategy, GL_LOSE_CONTEXT_ON_RESET_ARB);
            assert_int_equal(render_frame(gpu, scene, **pixels, nullptr), WELKIN_OK);
            int last_dispatch = reset_at_dispatch = dispatch_count + 1;
            for (int attempt = 0; attempt < 2; attempt++) {
                welkin_error error = {""};
                assert_int_equal(render_frame(gpu, scene, reads_back ? **pixels : nullptr, &error), WELKIN_UNAVAILABLE);
                assert_non_null(strstr(error.message, "reset the GPU"));
                assert_int_equal(dispatch_count, last_dispatch);
            }
            welkin_gpu_close(gpu);
        }
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_dispatches_stay_below_watchdog),
        cmocka_unit_test(test_splitting_adds_little_overhead),
        cmocka_unit_test(test_every_group_is_dispatched_once),
        cmocka_unit_test(test_estimate_rises_at_once_and_falls_gradually),
        cmocka_unit_test(test_bytes_do_not_depend_on_splitting),
        cmocka_unit_test(test_reset_is_reported_until_gpu_is_reopened),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
