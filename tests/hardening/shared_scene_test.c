/* The public headers' thread-safety guarantees. The `thread` preset runs this under ThreadSanitizer. */
#include <pthread.h>

#include <welkin/light.h>

#include "support/random_scenes.h"

enum { THREAD_COUNT = 4, WIDTH = 64, BAND_HEIGHT = 8, HEIGHT = THREAD_COUNT * BAND_HEIGHT, STACK_BYTES = 512 * 1024 };

typedef struct Job {
    const welkin_scene *scene;
    const welkin_frame *frame;
    int index;
    unsigned char full_image[HEIGHT][WIDTH][4], band[BAND_HEIGHT][WIDTH][4];
    welkin_light light;
    size_t text_length;
    bool succeeded;
} Job;

static void *run_job(void *argument) {
    Job *job = argument;
    welkin_image full_image = {.pixels = job->full_image, .width = WIDTH, .height = HEIGHT};
    welkin_image band = {.pixels = job->band, .y = job->index * BAND_HEIGHT, .width = WIDTH, .height = BAND_HEIGHT};
    job->text_length = welkin_scene_write(job->scene, nullptr, 0);
    job->succeeded = welkin_render(job->scene, 1, &full_image, nullptr) == WELKIN_OK &&
                     welkin_draw(job->frame, &band, nullptr) == WELKIN_OK &&
                     welkin_frame_light(job->frame, &job->light, nullptr) == WELKIN_OK;
    return nullptr;
}

static void test_threads_share_scene_and_frame(void **) {
    welkin_scene *scene = make_all_layers_scene();
    welkin_frame *frame =
        prepare_test_frame(scene, (welkin_shot){.width = WIDTH, .height = HEIGHT, .time_s = 1, .threads = 1});
    static Job jobs[THREAD_COUNT];
    pthread_t threads[THREAD_COUNT];
    pthread_attr_t small_stack;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, STACK_BYTES);
    for (int i = 0; i < THREAD_COUNT; i++) {
        jobs[i] = (Job){.scene = scene, .frame = frame, .index = i};
        assert_int_equal(pthread_create(&threads[i], &small_stack, run_job, &jobs[i]), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++) pthread_join(threads[i], nullptr);
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_true(jobs[i].succeeded);
        assert_memory_equal(jobs[i].full_image, jobs[0].full_image, sizeof jobs->full_image);
        assert_memory_equal(jobs[i].band, jobs[0].full_image[i * BAND_HEIGHT], sizeof jobs->band);
        assert_memory_equal(&jobs[i].light, &jobs[0].light, sizeof jobs->light);
        assert_int_equal(jobs[i].text_length, jobs[0].text_length);
    }
    pthread_attr_destroy(&small_stack);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_threads_share_scene_and_frame)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
