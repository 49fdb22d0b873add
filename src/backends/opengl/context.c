#include "context.h"

#include <string.h>

#include "core/error.h"

enum { MAX_DEVICES = 32 };

static EGLContext create_context(EGLDisplay display, bool reports_resets) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 4,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 reports_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE,
                                 EGL_LOSE_CONTEXT_ON_RESET,
                                 EGL_NONE};
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

static bool open_device(GlContext *context, EGLDeviceEXT device) {
    *context = (GlContext){.display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr)};
    if (!eglInitialize(context->display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return false;
    context->context = create_context(context->display, true);
    context->reports_resets = context->context != EGL_NO_CONTEXT;
    /* A driver that cannot report resets rejects the attribute. */
    if (!context->context) context->context = create_context(context->display, false);
    if (!context->context) return false;
    if (wk_gl_make_current(context, nullptr) != WELKIN_OK) {
        wk_gl_close_context(context);
        return false;
    }
    context->reports_resets = context->reports_resets && epoxy_has_gl_extension("GL_ARB_robustness");
    return true;
}

bool wk_gl_open_context(GlContext *context, bool software) {
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_base"))
        eglQueryDevicesEXT(MAX_DEVICES, devices, &count);
    for (int i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software && open_device(context, devices[i])) return true;
    }
    return false;
}

/* The display is not terminated: all contexts on a device share it, including the host program's. */
void wk_gl_close_context(const GlContext *context) {
    if (eglGetCurrentContext() == context->context)
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context->display, context->context);
}

welkin_status wk_gl_make_current(const GlContext *context, welkin_error *error) {
    if (eglGetCurrentContext() == context->context) return WELKIN_OK;
    if (eglBindAPI(EGL_OPENGL_API) &&
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context))
        return WELKIN_OK;
    return wk_fail(error, WELKIN_UNAVAILABLE,
                   "the GPU's context cannot be made current; use it on the thread that opened it");
}

welkin_status wk_gl_check_error(welkin_error *error) {
    GLenum gl_error = glGetError();
    if (gl_error == GL_NO_ERROR) return WELKIN_OK;
    if (gl_error == GL_OUT_OF_MEMORY) return wk_fail(error, WELKIN_NO_MEMORY, "the GPU is out of memory; use the CPU");
    return wk_fail(error, WELKIN_UNAVAILABLE, "the GPU failed with OpenGL error 0x%04x; use the CPU", gl_error);
}

welkin_status wk_gl_check_reset(GlContext *context, welkin_error *error) {
    /* The driver stops reporting a reset once it has recovered, but the context stays invalid. */
    if (!context->is_lost && context->reports_resets) context->is_lost = glGetGraphicsResetStatusARB() != GL_NO_ERROR;
    if (!context->is_lost) return WELKIN_OK;
    return wk_fail(error, WELKIN_UNAVAILABLE,
                   "the driver reset the GPU, so this frame is lost; run the job again, or use --backend cpu");
}

static welkin_status reject_shader(const char *log, welkin_error *error) {
    const char *line = strstr(log, "error") ? strstr(log, "error") : log;
    while (line > log && line[-1] != '\n') line--;
    return wk_fail(error, WELKIN_UNAVAILABLE, "the GPU rejected the scene's shader (%.*s); use the CPU",
                   (int)strcspn(line, "\n"), line);
}

welkin_status wk_gl_attach_shader(GLuint program, GLenum stage, const char *const *sources, int count,
                                  welkin_error *error) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, sources, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[4096] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled ? WELKIN_OK : reject_shader(log, error);
}

welkin_status wk_gl_link_program(GLuint program, welkin_error *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    char log[4096] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, nullptr, log);
    return linked ? WELKIN_OK : reject_shader(log, error);
}

GLuint wk_gl_create_texture(GLenum target, GLenum format, int width, int height, bool repeats) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    glTexStorage2D(target, 1, format, width, height);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    return texture;
}
