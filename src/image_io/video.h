/* Video and animated images, which the ffmpeg program encodes from raw frames. */
#ifndef WELKIN_IMAGE_IO_VIDEO_H
#define WELKIN_IMAGE_IO_VIDEO_H

#include "image_io/child_process.h"
#include "image_io/encoder.h"

typedef enum Codec { NO_CODEC, CODEC_GIF, CODEC_WEBP, CODEC_APNG, CODEC_H264, CODEC_VP9, CODEC_PRORES } Codec;

typedef struct Video {
    Codec codec;
    ImageInfo image;
    double fps;
    int frame_count;
    int thread_count; /* 0 for every core */
} Video;

/* Returns the number of sample frames from which a GIF's palette is computed. They are sent before the output frames;
   otherwise ffmpeg would buffer every frame in memory. */
int wk_count_palette_frames(const Video *video);

/* Starts ffmpeg, writing to `file`. Send it the frames through `ffmpeg->input`. */
welkin_status wk_video_start(const Video *video, const OutputFile *file, ChildProcess *ffmpeg, welkin_error *error);
/* Commits `file`. Call it after ffmpeg has exited. */
welkin_status wk_video_commit(const Video *video, OutputFile *file, welkin_error *error);

#endif
