/* One HTML file that shows a scene live, with a control for each parameter. */
#include <stdlib.h>

#include "core/error.h"
#include "export/js/js_writer.h"

extern const char wk_web_page_html[], wk_web_page_css[], wk_web_picture_glsl[];
extern const char wk_web_controls_js[], wk_web_daylight_js[], wk_web_dom_js[], wk_web_editor_js[], wk_web_look_js[];
extern const char wk_web_renderer_js[], wk_web_panel_js[], wk_web_save_js[];

static welkin_status write_script(const LiveExport *live, char **script, welkin_error *error) {
    const char *const sources[] = {wk_web_dom_js,      wk_web_renderer_js, wk_web_controls_js, wk_web_panel_js,
                                   wk_web_daylight_js, wk_web_look_js,     wk_web_save_js,     wk_web_editor_js};
    StringBuilder builder;
    TRY(wk_begin_string(&builder, error));
    welkin_status status = wk_put_js_scene(builder.out, live, wk_web_picture_glsl, error);
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) wk_put_js(builder.out, sources[i]);
    TRY(wk_end_string(&builder, script, error));
    return status;
}

static welkin_status write_page(const LiveExport *live, welkin_error *error) {
    char *script = nullptr;
    welkin_status status = write_script(live, &script, error);
    const TemplateVariable variables[] = {{.name = "style", .text = wk_web_page_css},
                                          {.name = "scene", .text = live->export->scene_text},
                                          {.name = "script", .text = script},
                                          {}};
    if (status == WELKIN_OK)
        status = wk_export_template(live->export, "index.html", wk_web_page_html, variables, error);
    free(script);
    return status;
}

static welkin_status write_web(Export *export, welkin_error *error) {
    return wk_write_live(export, (ShaderOptions){}, write_page, error);
}

const Target wk_target_web = {{"web", "One HTML page: the live image, and a control for each parameter", 0}, write_web};
