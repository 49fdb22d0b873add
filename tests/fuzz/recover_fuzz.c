/* Any image or page is rejected with a message, or yields its embedded scene. The first byte selects the format. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <welkin/bake.h>
#include <welkin/export.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const extensions[] = {"png", "exr", "hdr", "ktx2", "html"};
    if (size < 2 || data[0] >= sizeof extensions / sizeof *extensions) return 0;
    char path[64];
    snprintf(path, sizeof path, "input-%d.%s", (int)getpid(), extensions[data[0]]);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data + 1, size - 1, 1, file) != 1 || fclose(file) != 0) abort();

    welkin_scene *scene = nullptr;
    welkin_error error = {""};
    welkin_status status =
        (welkin_is_export(path) ? welkin_export_recover : welkin_scene_recover)(path, &scene, &error);
    if (status == WELKIN_OK ? !scene : !error.message[0]) abort();
    welkin_scene_destroy(scene);
    remove(path);
    return 0;
}
