/* What only the C API exposes: progress callbacks, cancellation and back-end selection. */
#include <stdio.h>
#include <unistd.h>

#include "bake/renderer.h"
#include "support/image.h"

static void test_gpu_is_selected_only_for_long_jobs(void **) {
    const struct {
        welkin_bake_job job;
        int core_count;
        bool is_gpu_faster;
    } cases[] = {
        {{.path = "a.png"}, 2, false},
        {{.path = "a.exr", .width = 16384, .height = 8192}, 16, false},
        {{.path = "%d.png", .width = 64, .duration_s = 3600}, 1, false},
        {{.path = "%d.png", .width = 4096, .duration_s = 60}, 2, true},
        {{.path = "%d.png", .width = 4096, .duration_s = 60, .first_frame = 7, .frame_count = 1, .threads = 64},
         2,
         true},
    };
    welkin_scene *scene = make_scene("clear-sky", nullptr);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ResolvedBakeJob resolved;
        assert_int_equal(wk_resolve_bake_job(scene, &cases[i].job, &resolved, nullptr), WELKIN_OK);
        assert_int_equal(wk_is_gpu_faster(&resolved, cases[i].core_count), cases[i].is_gpu_faster);
        welkin_scene_destroy(resolved.scene);
    }
    welkin_scene_destroy(scene);
}

typedef struct ProgressMonitor {
    double progress, cancel_threshold;
    bool has_decreased;
} ProgressMonitor;

static int record_progress(void *user, double progress) {
    ProgressMonitor *monitor = user;
    monitor->has_decreased |= progress < monitor->progress;
    monitor->progress = progress;
    return progress > monitor->cancel_threshold;
}

static void test_progress_is_monotonic_and_can_cancel_job(void **) {
    char directory[] = "/tmp/welkin-test-XXXXXX", path[64];
    assert_non_null(mkdtemp(directory));
    snprintf(path, sizeof path, "%s/a.ktx2", directory);
    welkin_scene *scene = make_scene("plasma-sun", "scene.view=cube", nullptr);
    ProgressMonitor monitor = {.cancel_threshold = 2};
    welkin_bake_job job = {.path = path, .width = 64, .prefilter = 1, .progress = record_progress, .user = &monitor};
    assert_int_equal(welkin_bake(scene, &job, nullptr), WELKIN_OK);
    assert_false(monitor.has_decreased);
    assert_near(monitor.progress, 1, 0.001);
    assert_int_equal(unlink(path), 0);

    monitor = (ProgressMonitor){.cancel_threshold = 0.5};
    assert_int_equal(welkin_bake(scene, &job, nullptr), WELKIN_IO_FAILED);
    assert_between(monitor.progress, 0.5, 0.7);
    assert_int_equal(rmdir(directory), 0);
    welkin_scene_destroy(scene);
}

static void test_invalid_jobs_are_rejected(void **) {
    const welkin_bake_job jobs[] = {
        {0},
        {.path = "a.png", .width = -4},
        {.path = "a.png", .height = 4},
        {.path = "a.png", .time_s = NAN},
        {.path = "a.gif", .duration_s = NAN},
        {.path = "a.gif", .duration_s = 1, .fps = -1},
        {.path = "a.png", .engine = (welkin_engine)99}, /* NOLINT(clang-analyzer-optin.core.EnumCastOutOfRange) */
        {.path = "a.png", .first_frame = -1},
        {.path = "a.png", .sheet = 1, .duration_s = 1, .padding = -1},
    };
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
        assert_int_equal(welkin_bake(scene, &jobs[i], nullptr), WELKIN_BAD_INPUT);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_gpu_is_selected_only_for_long_jobs),
        cmocka_unit_test(test_progress_is_monotonic_and_can_cancel_job),
        cmocka_unit_test(test_invalid_jobs_are_rejected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
