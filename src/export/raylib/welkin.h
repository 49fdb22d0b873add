/* Draws a scene exported by Welkin, in raylib 5.5 or later on desktop OpenGL 3.3. Under the MIT licence.
   Include it in one C file, and keep the other exported files in one directory. */
#ifndef WELKIN_RAYLIB_H
#define WELKIN_RAYLIB_H

#include <math.h>
#include <stddef.h>
#include <string.h>

#include <raylib.h>
#include <rlgl.h>

#include "welkin_scene.h"

typedef struct WelkinTextureDesc {
    const char *name;
    int width, height;
    bool isPass, repeats, isFloat32, dependsOnTime;
    const char *parameters; /* the uniforms that its pass depends on, each between spaces */
} WelkinTextureDesc;

static const WelkinTextureDesc welkinTextureDescs[] = {WELKIN_TEXTURES};

typedef struct Welkin {
    Shader shader;
    Shader passes[WELKIN_TEXTURE_COUNT + 1];
    RenderTexture2D targets[WELKIN_TEXTURE_COUNT + 1]; /* a data texture has no framebuffer */
    float *ephemeris;
    double loopSeconds;
    bool isCurrent[WELKIN_TEXTURE_COUNT + 1]; /* no parameter of the pass has changed since it ran */
} Welkin;

/* Index -1 is the scene's shader; the others render their textures. */
static inline Shader WelkinGetShader(const Welkin *welkin, int index) {
    return index < 0 ? welkin->shader : welkin->passes[index];
}

static inline void WelkinSetUniform(const Welkin *welkin, const char *name, const float *values, int count) {
    for (int i = -1; i < WELKIN_TEXTURE_COUNT; i++) {
        Shader shader = WelkinGetShader(welkin, i);
        int location = shader.id ? rlGetLocationUniform(shader.id, name) : -1;
        SetShaderValue(shader, location, values, SHADER_UNIFORM_FLOAT + count - 1);
    }
}

/* Sets one of the uniforms at the top of the .frag files: 1 float, or 3 for a colour. */
static inline void SetWelkinValue(Welkin *welkin, const char *name, const float *values, int count) {
    WelkinSetUniform(welkin, name, values, count);
    if (TextIsEqual(name, "scene_loop")) welkin->loopSeconds = *values;
    bool isEphemeris = strncmp(name, "heavens_", strlen("heavens_")) == 0;
    for (int i = 0; i < WELKIN_TEXTURE_COUNT; i++)
        if (isEphemeris || strstr(welkinTextureDescs[i].parameters, TextFormat(" %s ", name)))
            welkin->isCurrent[i] = false;
}

/* Returns NULL, and logs an error, unless the file has `expectedSize` bytes. */
static inline unsigned char *WelkinLoadData(const char *directory, const char *name, int expectedSize) {
    int size = 0;
    unsigned char *bytes = LoadFileData(TextFormat("%s/%s.bin", directory, name), &size);
    if (size == expectedSize) return bytes;
    TraceLog(LOG_ERROR, "WELKIN: %s/%s.bin is missing or from another export; copy the whole directory", directory,
             name);
    UnloadFileData(bytes);
    return NULL;
}

static inline RenderTexture2D WelkinLoadTexture(const char *directory, WelkinTextureDesc desc) {
    int format = desc.isFloat32 ? PIXELFORMAT_UNCOMPRESSED_R32G32B32A32 : PIXELFORMAT_UNCOMPRESSED_R16G16B16A16;
    int size = GetPixelDataSize(desc.width, desc.height, format);
    unsigned char *texels = desc.isPass ? NULL : WelkinLoadData(directory, desc.name, size);
    RenderTexture2D target = {.texture = {.width = desc.width, .height = desc.height, .mipmaps = 1, .format = format}};
    target.texture.id = rlLoadTexture(texels, desc.width, desc.height, format, 1);
    UnloadFileData(texels);
    SetTextureFilter(target.texture, desc.isFloat32 ? TEXTURE_FILTER_POINT : TEXTURE_FILTER_BILINEAR);
    SetTextureWrap(target.texture, desc.repeats ? TEXTURE_WRAP_REPEAT : TEXTURE_WRAP_CLAMP);
    if (!desc.isPass) return target;
    target.id = rlLoadFramebuffer();
    rlFramebufferAttach(target.id, target.texture.id, RL_ATTACHMENT_COLOR_CHANNEL0, RL_ATTACHMENT_TEXTURE2D, 0);
    return target;
}

/* After InitWindow. */
static inline Welkin LoadWelkin(const char *directory) {
    Welkin welkin = {.loopSeconds = WELKIN_LOOP_S};
    welkin.shader = WELKIN_IS_SPRITE
                        ? LoadShader(NULL, TextFormat("%s/sprite.frag", directory))
                        : LoadShader(TextFormat("%s/sky.vert", directory), TextFormat("%s/sky.frag", directory));
    for (int i = 0; i < WELKIN_TEXTURE_COUNT; i++) {
        WelkinTextureDesc desc = welkinTextureDescs[i];
        welkin.targets[i] = WelkinLoadTexture(directory, desc);
        if (desc.isPass) welkin.passes[i] = LoadShader(NULL, TextFormat("%s/%s.frag", directory, desc.name));
    }
#ifdef WELKIN_EPHEMERIS_PERIOD
    int size = (WELKIN_EPHEMERIS_PERIOD + 2 * WELKIN_MARGIN) * WELKIN_ROW_FLOATS * (int)sizeof(float);
    welkin.ephemeris = (float *)WelkinLoadData(directory, "almanac", size);
#endif
    return welkin;
}

static inline void UnloadWelkin(Welkin *welkin) {
    UnloadShader(welkin->shader);
    for (int i = 0; i < WELKIN_TEXTURE_COUNT; i++) {
        if (welkinTextureDescs[i].isPass) UnloadShader(welkin->passes[i]);
        if (welkinTextureDescs[i].isPass) rlUnloadFramebuffer(welkin->targets[i].id);
        UnloadTexture(welkin->targets[i].texture);
    }
    UnloadFileData((unsigned char *)welkin->ephemeris);
}

#ifdef WELKIN_EPHEMERIS_PERIOD
/* Returns the ephemeris table's fractional row index at `seconds`. */
static inline double WelkinGetEphemerisPosition(double seconds) {
    static const double mapping[][2] = {WELKIN_TIME_MAPPING};
    int last = (int)(sizeof mapping / sizeof *mapping) - 1, i = 0;
    while (i < last && mapping[i + 1][0] <= seconds) i++;
    double rate = seconds < mapping[0][0] ? WELKIN_RATE_BEFORE
                  : i == last             ? WELKIN_RATE_AFTER
                                          : (mapping[i + 1][1] - mapping[i][1]) / (mapping[i + 1][0] - mapping[i][0]);
    double position = mapping[i][1] + (seconds - mapping[i][0]) * rate;
    return position - floor(position / WELKIN_EPHEMERIS_PERIOD) * WELKIN_EPHEMERIS_PERIOD;
}

/* Sets the ephemeris uniforms by Lagrange interpolation of the nearest rows. */
static inline void WelkinUpdateEphemeris(const Welkin *welkin, double seconds) {
    static const struct {
        const char *name;
        int first, count;
    } members[] = {WELKIN_EPHEMERIS_UNIFORMS};
    double position = WelkinGetEphemerisPosition(seconds);
    int baseRow = (int)fmin(position, WELKIN_EPHEMERIS_PERIOD - 1);
    float row[WELKIN_ROW_FLOATS] = {0};
    for (int node = 1 - WELKIN_MARGIN; node <= WELKIN_MARGIN; node++) {
        double weight = 1;
        for (int other = 1 - WELKIN_MARGIN; other <= WELKIN_MARGIN; other++)
            if (other != node) weight *= (position - baseRow - other) / (node - other);
        for (int i = 0; i < WELKIN_ROW_FLOATS; i++)
            row[i] += (float)weight * welkin->ephemeris[(baseRow + node + WELKIN_MARGIN) * WELKIN_ROW_FLOATS + i];
    }
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        WelkinSetUniform(welkin, members[i].name, row + members[i].first, members[i].count);
}
#endif

/* Binds the textures that `shader` reads, from unit 1 up: raylib's own binding supports only four. */
static inline void WelkinBeginShader(const Welkin *welkin, Shader shader) {
    BeginShaderMode(shader);
    for (int i = 0, unit = 1; i < WELKIN_TEXTURE_COUNT; i++) {
        int location = rlGetLocationUniform(shader.id, welkinTextureDescs[i].name);
        if (location < 0) continue;
        SetShaderValue(shader, location, &unit, SHADER_UNIFORM_INT);
        rlActiveTextureSlot(unit++);
        rlEnableTexture(welkin->targets[i].texture.id);
    }
    rlActiveTextureSlot(0);
}

/* Once a frame, before BeginDrawing or BeginTextureMode. */
static inline void UpdateWelkin(Welkin *welkin, double seconds) {
    double loopStart = floor(seconds / welkin->loopSeconds) * welkin->loopSeconds;
    float time[2] = {(float)loopStart, (float)(seconds - loopStart)};
    WelkinSetUniform(welkin, "welkin_time", time, 2);
#ifdef WELKIN_EPHEMERIS_PERIOD
    if (welkin->ephemeris) WelkinUpdateEphemeris(welkin, seconds);
#endif
    for (int i = 0; i < WELKIN_TEXTURE_COUNT; i++) {
        WelkinTextureDesc desc = welkinTextureDescs[i];
        if (!desc.isPass || (welkin->isCurrent[i] && !desc.dependsOnTime)) continue;
        welkin->isCurrent[i] = true;
        BeginTextureMode(welkin->targets[i]);
        rlDisableColorBlend();
        WelkinBeginShader(welkin, welkin->passes[i]);
        DrawRectangle(0, 0, desc.width, desc.height, WHITE);
        EndShaderMode();
        rlEnableColorBlend();
        EndTextureMode();
    }
}

#if WELKIN_IS_SPRITE
/* Between Begin and End, draw any full texture, as with DrawTexturePro or DrawBillboard: the sun replaces it. */
static inline void BeginWelkinSprite(const Welkin *welkin) {
    BeginBlendMode(BLEND_ALPHA_PREMULTIPLY);
    WelkinBeginShader(welkin, welkin->shader);
}

static inline void EndWelkinSprite(void) {
    EndShaderMode();
    EndBlendMode();
}

static inline void DrawWelkinSprite(const Welkin *welkin, Vector2 centre, float side) {
    Texture2D white = {rlGetTextureIdDefault(), 1, 1, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    BeginWelkinSprite(welkin);
    DrawTextureEx(white, (Vector2){centre.x - side / 2, centre.y - side / 2}, 0, side, WHITE);
    EndWelkinSprite();
}
#else
/* Call inside BeginMode3D. It is drawn at the far plane, so draw it after opaque geometry for early depth rejection. */
static inline void DrawWelkinSky(const Welkin *welkin) {
    rlDrawRenderBatchActive();
    Matrix view = rlGetMatrixModelview(), rotation = view;
    rotation.m12 = rotation.m13 = rotation.m14 = 0;
    rlSetMatrixModelview(rotation);
    rlDisableBackfaceCulling();
    rlDisableDepthMask();
    WelkinBeginShader(welkin, welkin->shader);
    DrawCube((Vector3){0, 0, 0}, 2, 2, 2, WHITE);
    EndShaderMode();
    rlEnableDepthMask();
    rlEnableBackfaceCulling();
    rlSetMatrixModelview(view);
}
#endif

#endif
