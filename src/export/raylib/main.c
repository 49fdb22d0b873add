/* Displays the exported scene. In this directory:

       cc main.c -o scene -lraylib -lm && ./scene

   Drag to rotate the camera, and scroll to zoom. `./scene SECONDS FILE.png` saves that frame and exits. */
#include <stdlib.h>

#include "welkin.h"

#if WELKIN_IS_SPRITE
static void DrawScene(const Welkin *welkin) {
    static float zoom = 1;
    zoom *= exp2f(0.25f * GetMouseWheelMove());
    Vector2 centre = {0.5f * (float)GetScreenWidth(), 0.5f * (float)GetScreenHeight()};
    DrawWelkinSprite(welkin, centre, 2 * fminf(centre.x, centre.y) * zoom);
}
#else
static void DrawScene(const Welkin *welkin) {
    static float yaw = WELKIN_YAW_DEG * DEG2RAD, pitch = WELKIN_PITCH_DEG * DEG2RAD, fov = WELKIN_FOV_DEG;
    fov = fminf(fmaxf(fov * exp2f(-0.25f * GetMouseWheelMove()), 0.1f), 170);
    if (IsMouseButtonDown(MOUSE_BUTTON_LEFT)) {
        float perPixel = fov * DEG2RAD / (float)GetScreenHeight();
        yaw -= GetMouseDelta().x * perPixel;
        pitch = fminf(fmaxf(pitch + GetMouseDelta().y * perPixel, -PI / 2), PI / 2);
    }
    Vector3 forward = {sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch)};
    Vector3 up = {-sinf(yaw) * sinf(pitch), cosf(pitch), cosf(yaw) * sinf(pitch)};
    BeginMode3D((Camera3D){.target = forward, .up = up, .fovy = fov});
    DrawWelkinSky(welkin);
    EndMode3D();
}
#endif

/* TakeScreenshot would strip the directory from `path`, and report no failure. */
static bool SaveScreen(const char *path) {
    Image screen = LoadImageFromScreen();
    bool isSaved = ExportImage(screen, path);
    UnloadImage(screen);
    if (!isSaved) TraceLog(LOG_ERROR, "cannot write %s", path);
    return isSaved;
}

int main(int argc, char **argv) {
    double start = argc > 1 ? strtod(argv[1], NULL) : 0;
    const char *screenshot = argc > 2 ? argv[2] : NULL;
    SetTraceLogLevel(LOG_ERROR);
    SetConfigFlags(FLAG_WINDOW_RESIZABLE | FLAG_VSYNC_HINT);
    InitWindow(960, 540, WELKIN_TITLE);
    if (!IsWindowReady()) return EXIT_FAILURE;
    SetTraceLogLevel(LOG_WARNING);
    Welkin welkin = LoadWelkin(GetApplicationDirectory());
    SetTraceLogLevel(LOG_ERROR);
    bool hasFailed = false;
    do {
        UpdateWelkin(&welkin, screenshot ? start : start + GetTime());
        BeginDrawing();
        ClearBackground(BLACK);
        DrawScene(&welkin);
        if (screenshot) hasFailed = !SaveScreen(screenshot);
        EndDrawing();
    } while (!screenshot && !WindowShouldClose());
    UnloadWelkin(&welkin);
    CloseWindow();
    return hasFailed ? EXIT_FAILURE : EXIT_SUCCESS;
}
