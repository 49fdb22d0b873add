/* Fails each of Welkin's allocations in turn. The linker's --wrap option routes them through the wrappers here.
   LeakSanitizer checks the blocks that other libraries allocate. */
#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

#include <welkin/bake.h>
#include <welkin/export.h>
#include <welkin/light.h>

#include "core/error.h"
#include "support/random_scenes.h"

enum { WIDTH = 64, HEIGHT = 32 };

static atomic_int allocation_count, failing_allocation, live_block_count;

static bool may_allocate(void) {
    if (++allocation_count != failing_allocation) return true;
    errno = ENOMEM;
    return false;
}

static void *count_block(void *block) {
    live_block_count += block != nullptr;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names */
void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t bytes);
void *__real_realloc(void *block, size_t bytes);
void __real_free(void *block);

void *__wrap_malloc(size_t bytes) { return may_allocate() ? count_block(__real_malloc(bytes)) : nullptr; }
void *__wrap_calloc(size_t count, size_t bytes) {
    return may_allocate() ? count_block(__real_calloc(count, bytes)) : nullptr;
}

void *__wrap_realloc(void *block, size_t bytes) {
    if (!block) return __wrap_malloc(bytes);
    return may_allocate() ? __real_realloc(block, bytes) : nullptr;
}

void __wrap_free(void *block) {
    live_block_count -= block != nullptr;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* The objects that a job owns. They are destroyed whether or not it fails. */
typedef struct JobResources {
    welkin_scene *scene, *copy;
    welkin_frame *frame;
} JobResources;

typedef welkin_status (*Job)(JobResources *resources, const char *text, welkin_error *error);

static void fail_each_allocation(Job job, const char *text) {
    for (int allocation_number = 1;; allocation_number++) {
        JobResources resources = {};
        welkin_error error = {""};
        allocation_count = live_block_count = 0;
        failing_allocation = allocation_number;
        welkin_status status = job(&resources, text, &error);
        failing_allocation = 0;
        welkin_scene_destroy(resources.scene);
        welkin_scene_destroy(resources.copy);
        welkin_frame_destroy(resources.frame);
        if (live_block_count > 0)
            fail_msg("%.20s: %d blocks leak when allocation %d fails", text, live_block_count, allocation_number);
        if (allocation_count < allocation_number) {
            if (status != WELKIN_OK || allocation_number == 1)
                fail_msg("%.20s: with no failure: %s", text, error.message);
            return;
        }
        if (status != WELKIN_NO_MEMORY || !strstr(error.message, "memory"))
            fail_msg("%.20s: allocation %d failed, and gave status %d: %s", text, allocation_number, status,
                     error.message);
    }
}

static welkin_status build_scenes(JobResources *resources, const char *text, welkin_error *error) {
    TRY(welkin_scene_load(SOURCE_DIR "/presets/plasma-sun.ini", &resources->copy, error));
    welkin_scene_destroy(resources->copy);
    resources->copy = nullptr;
    TRY(welkin_scene_parse(text, strlen(text), "a.ini", &resources->scene, error));
    TRY(welkin_set_text(resources->scene, "camera.yaw", "0s: 1, 2s: 3", error));
    return welkin_scene_copy(resources->scene, &resources->copy, error);
}

static welkin_status draw_scenes(JobResources *resources, const char *text, welkin_error *error) {
    static unsigned char pixels[HEIGHT][WIDTH][4];
    welkin_image image = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};
    TRY(welkin_scene_parse(text, strlen(text), "a.ini", &resources->scene, error));
    resources->frame = welkin_frame_create();
    if (!resources->frame) return wk_fail_no_memory(error);
    TRY(welkin_prepare(resources->frame, resources->scene, &(welkin_shot){.width = WIDTH, .height = HEIGHT}, error));
    TRY(welkin_draw(resources->frame, &image, error));
    welkin_light light;
    TRY(welkin_frame_light(resources->frame, &light, error));
    TRY(welkin_scene_load("night-sky", &resources->copy, error));
    return welkin_render(resources->copy, 1, &image, error);
}

static const unsigned char gray_texels[] = {0, 80, 160, 240};
static const char textured_scene[] = "[plasma_sun]\n[night_sky]\ncloud_noise = clouds.png";

static welkin_status bake_scene(JobResources *resources, const char *path, welkin_error *error) {
    TRY(welkin_scene_parse(textured_scene, strlen(textured_scene), "a.ini", &resources->scene, error));
    TRY(welkin_set_text(resources->scene, "night_sky.cloud_noise", "supplied.png",
                        error)); /* clouds.png is an output */
    TRY(welkin_set_texture(resources->scene, "night_sky.cloud_noise", gray_texels, 2, 2, error));
    TRY(welkin_scene_copy(resources->scene, &resources->copy, error));
    welkin_bake_job job = {.path = path, .width = 8, .height = 8, .backend = WELKIN_BACKEND_CPU, .threads = 1};
    job.sheet = strstr(path, "sheet") != nullptr;
    job.duration_s = job.sheet || strchr(path, '%') ? 0.1 : 0;
    job.prefilter = job.harmonics = strstr(path, "ktx2") != nullptr;
    if (job.prefilter) TRY(welkin_set(resources->copy, "scene.view", WELKIN_VIEW_CUBE, error));
    return welkin_bake(resources->copy, &job, error);
}

static welkin_status load_textures(JobResources *resources, const char *text, welkin_error *error) {
    TRY(welkin_scene_parse(text, strlen(text), "a.ini", &resources->scene, error));
    return welkin_load_textures(resources->scene, error);
}

static welkin_status recover_scene(JobResources *resources, const char *path, welkin_error *error) {
    return welkin_scene_recover(path, &resources->scene, error);
}

static void test_bake_handles_allocation_failure(void **) {
    static const char *const paths[] = {"clouds.png", "a.exr", "a.hdr", "a.ktx2", "sheet.png", "frame%d.png"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        fail_each_allocation(bake_scene, paths[i]);
        if (!strchr(paths[i], '%')) fail_each_allocation(recover_scene, paths[i]);
    }
    fail_each_allocation(load_textures, textured_scene);
}

static welkin_status export_scene(JobResources *resources, const char *target, welkin_error *error) {
    TRY(welkin_scene_parse(textured_scene, strlen(textured_scene), "a.ini", &resources->scene, error));
    TRY(welkin_set_texture(resources->scene, "night_sky.cloud_noise", gray_texels, 2, 2, error));
    bool supports_textures = strcmp(target, "shadertoy") != 0;
    if (!supports_textures) TRY(welkin_set_text(resources->scene, "night_sky.cloud_noise", "none", error));
    return welkin_export(resources->scene, &(welkin_export_options){.target = target}, target, error);
}

static void test_export_handles_allocation_failure(void **) {
    for (int i = 0; welkin_export_target_at(i); i++)
        fail_each_allocation(export_scene, welkin_export_target_at(i)->name);
}

static void test_scenes_and_frames_handle_allocation_failure(void **) {
    welkin_scene *scene = make_all_layers_scene();
    char *text = format_scene(scene);
    fail_each_allocation(build_scenes, text);
    fail_each_allocation(draw_scenes, text);
    free(text);
    welkin_scene_destroy(scene);
}

static void test_next_frame_allocates_nothing(void **) {
    welkin_scene *scene = make_all_layers_scene();
    welkin_shot shot = {.width = WIDTH, .height = HEIGHT};
    welkin_frame *frame = prepare_test_frame(scene, shot);
    allocation_count = 0;
    shot.time_s = 1;
    set_number(scene, "camera.yaw", 20);
    assert_int_equal(welkin_set_color(scene, "scene.background", 0, 0, 1, nullptr), WELKIN_OK);
    assert_int_equal(welkin_prepare(frame, scene, &shot, nullptr), WELKIN_OK);
    assert_int_equal(allocation_count, 0);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_scenes_and_frames_handle_allocation_failure),
        cmocka_unit_test(test_bake_handles_allocation_failure),
        cmocka_unit_test(test_export_handles_allocation_failure),
        cmocka_unit_test(test_next_frame_allocates_nothing),
    };
    if (chdir(SCRATCH_DIR) != 0) return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
