/* Renders a sun into a caller-owned buffer, and saves it as sky.pam. Compiles as C99 and as C++. */
#include <stdio.h>

#include <welkin/render.h>

enum { SIDE = 512 };
static unsigned char pixels[SIDE * SIDE * 4];

int main(void) {
    welkin_image image = {pixels, 0, 0, SIDE, SIDE, 0, WELKIN_RGBA8, WELKIN_STRAIGHT};
    welkin_scene *scene = NULL;
    welkin_error error;
    welkin_status status = welkin_scene_load("plasma-sun", &scene, &error);
    if (status == WELKIN_OK) status = welkin_render(scene, 2.0, &image, &error);
    welkin_scene_destroy(scene);
    if (status != WELKIN_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    FILE *file = fopen("sky.pam", "wb");
    if (!file) return 1;
    fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", SIDE, SIDE);
    size_t written = fwrite(pixels, sizeof pixels, 1, file);
    return fclose(file) != 0 || written != 1;
}
