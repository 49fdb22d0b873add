#include <signal.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include <welkin/bake.h>

#include "given_keys.h"
#include "option_effects.h"
#include "progress_bar.h"
#include "thread_affinity.h"

enum { DEFAULT_SHEET_PADDING = 2 };

static volatile sig_atomic_t stop_signal;

static void record_signal(int signal_number) { stop_signal = signal_number; }

/* The first signal lets the job delete its temporary file. A second terminates the program immediately. */
static void install_signal_handler(int signal_number) {
    struct sigaction previous, action = {.sa_handler = record_signal, .sa_flags = (int)SA_RESETHAND};
    if (sigaction(signal_number, nullptr, &previous) == 0 && previous.sa_handler != SIG_IGN)
        sigaction(signal_number, &action, nullptr);
}

static int report_progress(void *bar, double fraction) {
    draw_progress_bar(bar, fraction);
    return stop_signal;
}

static welkin_status parse_frame_range(const Arguments *arguments, welkin_bake_job *job, welkin_error *error) {
    const char *text = get_option_text(arguments, "frames");
    if (!text) return WELKIN_OK;
    static const char *const separators[] = {"-", "–", "..", nullptr};
    int last = -1;
    if (!parse_integer_pair(make_span(text), separators, &job->first_frame, &last) ||
        (last >= 0 && last < job->first_frame))
        return wk_fail(error, WELKIN_BAD_INPUT, "--frames is \"%.100s\"; write the first and the last, as in 0-99",
                       text);
    job->frame_count = last < 0 ? 1 : last - job->first_frame + 1;
    return WELKIN_OK;
}

static welkin_status parse_job_choices(const Arguments *arguments, welkin_bake_job *job, welkin_error *error) {
    static const char *const alphas[] = {"auto", "straight", "premultiplied", nullptr};
    static const char *const engines[] = {"any", "godot", "unity", "three", "raylib", "blender", nullptr};
    static const char *const layouts[] = {"auto", "faces", "strip", "column", "grid", "cross", nullptr};
    int alpha = 0, engine = 0, layout = 0;
    TRY(parse_backend_option(arguments, &job->backend, error));
    TRY(parse_choice_option(arguments, "alpha", alphas, &alpha, error));
    TRY(parse_choice_option(arguments, "for", engines, &engine, error));
    TRY(parse_choice_option(arguments, "layout", layouts, &layout, error));
    job->alpha = (welkin_bake_alpha)alpha;
    job->engine = (welkin_engine)engine;
    job->layout = (welkin_layout)layout;
    return WELKIN_OK;
}

static welkin_status parse_job(const Arguments *arguments, welkin_bake_job *job, welkin_error *error) {
    job->path = get_option_text(arguments, "output");
    if (!job->path) return wk_fail(error, WELKIN_BAD_INPUT, "name the file to write, as in -o sky.png");
    if (strcmp(job->path, "-") == 0 && isatty(STDOUT_FILENO))
        return wk_fail(error, WELKIN_BAD_INPUT, "-o - writes raw pixels; pipe them to a program, or name a file");
    job->loop = is_option_given(arguments, "loop");
    job->resume = is_option_given(arguments, "resume");
    job->prefilter = is_option_given(arguments, "prefilter");
    job->harmonics = is_option_given(arguments, "harmonics");
    job->sheet = is_option_given(arguments, "sheet");
    job->padding = job->sheet ? DEFAULT_SHEET_PADDING : 0;
    TRY(parse_frame_range(arguments, job, error));
    TRY(parse_time_option(arguments, &job->time_s, error));
    TRY(parse_quantity_option(arguments, "duration", "s", 0.001, 1e8, &job->duration_s, error));
    TRY(parse_quantity_option(arguments, "fps", "fps", 0.01, WELKIN_MAX_FPS, &job->fps, error));
    TRY(parse_integer_option(arguments, "depth", 8, 32, &job->depth, error));
    TRY(parse_integer_option(arguments, "columns", 1, WELKIN_MAX_SHEET_FRAMES, &job->columns, error));
    TRY(parse_integer_option(arguments, "padding", 0, WELKIN_MAX_PADDING, &job->padding, error));
    TRY(parse_integer_option(arguments, "threads", 0, WELKIN_MAX_THREADS, &job->threads, error));
    return parse_job_choices(arguments, job, error);
}

/* Rejects the combinations that welkin_bake cannot detect, since a job does not record which values were given. */
static welkin_status check_overridden_options(const Arguments *arguments, const welkin_bake_job *job,
                                              welkin_error *error) {
    if (job->engine && is_key_given(arguments, "camera.yaw"))
        return wk_fail(error, WELKIN_BAD_INPUT, "--for sets camera.yaw itself; drop one of the two");
    if (job->loop && job->duration_s > 0 && is_key_given(arguments, "scene.loop") &&
        wk_evaluate_setting(arguments->scene, "loop", 0) != job->duration_s)
        return wk_fail(error, WELKIN_BAD_INPUT, "--loop sets scene.loop to --duration; omit scene.loop or --duration");
    if (!job->sheet && is_option_given(arguments, "padding"))
        return wk_fail(error, WELKIN_BAD_INPUT, "--padding has no effect without a sheet; it needs --sheet");
    return WELKIN_OK;
}

/* A skybox option implies the cube or equirect view, unless the command line sets scene.view. */
static welkin_status infer_view(const Arguments *arguments, const welkin_bake_job *job, welkin_error *error) {
    if (is_key_given(arguments, "scene.view")) return WELKIN_OK;
    const char *extension = strrchr(job->path, '.');
    bool needs_cube = job->layout || (extension && strcasecmp(extension, ".ktx2") == 0);
    if (!needs_cube && (!job->engine || welkin_scene_view(arguments->scene) == WELKIN_VIEW_EQUIRECT)) return WELKIN_OK;
    bool is_cube = needs_cube || job->engine != WELKIN_FOR_BLENDER;
    return welkin_set_text(arguments->scene, "scene.view", is_cube ? "cube" : "equirect", error);
}

static welkin_status run_render(const Arguments *arguments, welkin_error *error) {
    ProgressBar bar = start_progress_bar();
    welkin_bake_job job = {.progress = report_progress, .user = &bar};
    TRY(parse_job(arguments, &job, error));
    TRY(check_overridden_options(arguments, &job, error));
    TRY(infer_view(arguments, &job, error));
    TRY(check_given_keys(arguments, (OutputTraits){.uses_camera = true}, error));
    TRY(parse_size_option(arguments, welkin_scene_view(arguments->scene), &job.width, &job.height, error));
    /* Raw output has no temporary file to delete, and a blocked reader must not delay termination. */
    if (strcmp(job.path, "-") != 0) {
        install_signal_handler(SIGINT);
        install_signal_handler(SIGTERM);
        install_signal_handler(SIGHUP);
    }
    set_thread_affinity(job.threads);
    welkin_status status = welkin_bake(arguments->scene, &job, error);
    erase_progress_bar(&bar);
    if (stop_signal) raise(stop_signal); /* so that a shell's loop stops too */
    return status;
}

const Command render_command = {
    .name = "render",
    .usage = "SCENE -o FILE",
    .summary = "Bake an image, an HDRI, a skybox, a sprite sheet, a loop or a video",
    .examples = "welkin render plasma-sun --size 1024 -o sun.png\n"
                "welkin render clear-sky --for blender --size 4096 -o sky.exr\n"
                "welkin render night-sky --for godot -o skybox.png\n"
                "welkin render plasma-sun --sheet --duration 4 --fps 16 --loop -o sheet.png\n"
                "welkin render plasma-sun --size 512 --duration 4 --loop -o sun.webp\n"
                "welkin render aurora --view dome --size 4096 --duration 60 --resume -o dome_%04d.png\n",
    .operand = SCENE_OPERAND,
    .options =
        {
            {"output", "FILE",
             ".png .exr .hdr .ktx2 .gif .webp .apng .mp4 .webm .mov; %04d numbers frames; - is raw RGBA8", 'o'},
            {"size", "WxH", "Or 4k, 1080p, or one number: a square's or a cube face's side, or a panorama's width", 0},
            {"depth", "BITS", "8 or 16 in PNG; 16 or 32 in EXR and KTX2, which otherwise choose", 0},
            {"alpha", "ALPHA", "straight or premultiplied", 0},
            TIME_OPTION,
            {"duration", "SECONDS", "The length of an animation", 0},
            {"fps", "N", "Frames a second, as in 24 or 30000/1001 (default 30; 25 in a GIF)", 0},
            {"loop", nullptr, "Make the motion repeat seamlessly over the duration", 0},
            {"frames", "A-B", "Render only these frames, counted from 0", 0},
            {"resume", nullptr, "Skip finished frames of the same scene and settings", 0},
            {"sheet", nullptr, "Put the frames in one PNG, with JSON beside it", 0},
            {"columns", "N", "Frames across a sheet (default: a square)", 0},
            {"padding", "PIXELS", "Between a sheet's frames (default 2)", 0},
            {"for", "ENGINE", "Orient and name a skybox for godot, unity, three, raylib or blender", 0},
            {"layout", "LAYOUT", "A cube as faces (six files), strip, column, grid or cross", 0},
            {"prefilter", nullptr, "Fill a KTX2's levels with GGX reflections, instead of box-filtered mips", 0},
            {"harmonics", nullptr, "Write spherical harmonics beside a KTX2", 0},
            {"backend", "BACKEND", "cpu, gpu, or auto: a hardware GPU where it is faster", 0},
            {"threads", "N", "The default is every core", 0},
        },
    .run = run_render,
};
