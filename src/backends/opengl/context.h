/* A headless OpenGL 4.3 context, with shader and texture utilities. */
#ifndef WELKIN_GPU_CONTEXT_H
#define WELKIN_GPU_CONTEXT_H

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <welkin/status.h>

typedef struct GlContext {
    EGLDisplay display;
    EGLContext context;
    bool reports_resets, is_lost;
} GlContext;

/* Creates a context on the first usable software or hardware device, as `software` selects, and makes it current. */
bool wk_gl_open_context(GlContext *context, bool software);
/* Destroys the context and all its objects. */
void wk_gl_close_context(const GlContext *context);
welkin_status wk_gl_make_current(const GlContext *context, welkin_error *error);
/* Fails if any OpenGL call failed since the last check. */
welkin_status wk_gl_check_error(welkin_error *error);
/* Fails if the driver has reset the context, now or earlier. All its objects and results are then invalid. */
welkin_status wk_gl_check_reset(GlContext *context, welkin_error *error);

/* Compiles the concatenation of `sources` and attaches it to `program`. */
welkin_status wk_gl_attach_shader(GLuint program, GLenum stage, const char *const *sources, int count,
                                  welkin_error *error);
welkin_status wk_gl_link_program(GLuint program, welkin_error *error);

/* Creates and binds a texture with linear filtering. */
GLuint wk_gl_create_texture(GLenum target, GLenum format, int width, int height, bool repeats);

#endif
