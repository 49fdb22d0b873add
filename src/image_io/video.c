#include "image_io/video.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "scene/number.h"

enum { MAX_ARGUMENTS = 96, MAX_PALETTE_FRAMES = 12 };

typedef struct Command {
    const char *arguments[MAX_ARGUMENTS];
    int count;
    char text[2 * MAX_PATH_BYTES];
    size_t text_length;
} Command;

/* Appends space-separated options. User-supplied text is never passed to this function. */
__attribute__((format(printf, 2, 3))) static void add_options(Command *command, const char *format, ...) {
    char *options = command->text + command->text_length, *rest;
    va_list values;
    va_start(values, format);
    command->text_length += (size_t)vsnprintf(options, sizeof command->text - command->text_length, format, values) + 1;
    va_end(values);
    for (char *token = strtok_r(options, " ", &rest); token; token = strtok_r(nullptr, " ", &rest))
        command->arguments[command->count++] = token;
}

/* The prefix stops ffmpeg from reading a name as an option or a protocol. */
static void add_path(Command *command, const char *path) {
    command->arguments[command->count++] = command->text + command->text_length;
    snprintf(command->text + command->text_length, sizeof command->text - command->text_length, "file:%s", path);
}

int wk_count_palette_frames(const Video *video) {
    if (video->codec != CODEC_GIF) return 0;
    return video->frame_count < MAX_PALETTE_FRAMES ? video->frame_count : MAX_PALETTE_FRAMES;
}

static void add_gif_options(Command *command, const Video *video) {
    int sample_count = wk_count_palette_frames(video);
    long long last_delay_cs =
        llround(100 * video->frame_count / video->fps) - llround(100 * (video->frame_count - 1) / video->fps);
    /* An ordered dither is temporally stable, whereas error diffusion would flicker. */
    add_options(
        command,
        "-filter_complex format=%s,split[a][b];[a]trim=end_frame=%d,palettegen[palette];"
        "[b]trim=start_frame=%d,setpts=PTS-STARTPTS[frames];[frames][palette]paletteuse=dither=bayer:bayer_scale=4",
        video->image.has_alpha ? "rgba" : "rgb24", sample_count, sample_count);
    add_options(command, "-loop 0 -final_delay %lld -f gif", last_delay_cs);
}

/* The frames are sRGB: Rec. 709 primaries with the sRGB transfer function. */
static void add_yuv_options(Command *command, const char *pixel_format) {
    add_options(command,
                "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=%s,"
                "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv",
                pixel_format);
    add_options(command, "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv");
}

static void add_codec_options(Command *command, const Video *video) {
    bool has_alpha = video->image.has_alpha;
    switch (video->codec) {
    case CODEC_GIF: add_gif_options(command, video); break;
    case CODEC_WEBP:
        /* Not libwebp_anim, which buffers every frame in memory and drops slow changes between frames. */
        add_options(command, "-c:v libwebp -pix_fmt bgra -quality 95 -loop 0 -f webp");
        break;
    case CODEC_APNG:
        add_options(command, "-vf setparams=color_primaries=bt709:color_trc=iec61966-2-1 -pix_fmt %s",
                    has_alpha ? "rgba" : "rgb24");
        add_options(command, "-pred avg -compression_level 3 -plays 0 -f apng");
        break;
    case CODEC_H264:
        add_yuv_options(command, "yuv420p");
        /* aq-mode 3 allocates more bits to dark gradients, which prevents banding in night skies. */
        add_options(command, "-c:v libx264 -preset faster -crf 15 -aq-mode 3 -movflags +faststart -f mp4");
        break;
    case CODEC_VP9:
        add_yuv_options(command, has_alpha ? "yuva420p" : "yuv420p");
        add_options(command, "-c:v libvpx-vp9 -crf 18 -b:v 0 -cpu-used 4 -row-mt 1 -f webm");
        break;
    case CODEC_PRORES:
        add_yuv_options(command, has_alpha ? "yuva444p10le" : "yuv444p10le");
        add_options(command, "-c:v prores_ks -profile:v 4444 -movflags +write_colr -f mov");
        break;
    case NO_CODEC: break;
    }
}

welkin_status wk_video_start(const Video *video, const OutputFile *file, ChildProcess *ffmpeg, welkin_error *error) {
    const ImageInfo *image = &video->image;
    Command command = {.arguments = {"ffmpeg"}, .count = 1};
    add_options(&command, "-nostdin -loglevel error -xerror -y -f rawvideo -pixel_format %s -video_size %dx%d",
                image->format == WELKIN_RGBA16 ? "rgba64le" : "rgba", image->width, image->height);
    add_options(&command, "-framerate %s -i pipe:0", wk_format_number(video->fps).text);
    add_options(&command, "-threads %d -fflags +bitexact", video->thread_count);
    add_codec_options(&command, video);
    add_path(&command, file->temporary[0] ? file->temporary : file->name);
    return wk_child_start(ffmpeg, command.arguments, error);
}

/* ffmpeg flags each WebP frame for alpha blending over the previous one, so translucent pixels would accumulate. */
static bool disable_frame_blending(FILE *webp) {
    enum { FIRST_CHUNK_OFFSET = 12, FRAME_FLAGS_OFFSET = 15, DO_NOT_BLEND = 2 };
    struct {
        char type[4];
        uint32_t bytes;
    } header;
    for (off_t offset = FIRST_CHUNK_OFFSET;
         fseeko(webp, offset, SEEK_SET) == 0 && fread(&header, sizeof header, 1, webp) == 1;) {
        offset += (off_t)sizeof header;
        if (memcmp(header.type, "ANMF", 4) == 0 &&
            (fseeko(webp, offset + FRAME_FLAGS_OFFSET, SEEK_SET) != 0 || fputc(DO_NOT_BLEND, webp) == EOF))
            return false;
        offset += (off_t)header.bytes + header.bytes % 2;
    }
    return !ferror(webp);
}

welkin_status wk_video_commit(const Video *video, OutputFile *file, welkin_error *error) {
    if (video->codec == CODEC_WEBP && file->temporary[0]) {
        FILE *webp = fopen(file->temporary, "r+b");
        bool is_patched = webp && disable_frame_blending(webp);
        if ((webp && fclose(webp) != 0) || !is_patched)
            return wk_fail(error, WELKIN_IO_FAILED, "cannot write %.300s: %s", file->name, strerror(errno));
    }
    return wk_output_commit(file, error);
}
