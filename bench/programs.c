/* Benchmarks of the command-line program. */
#include <stdio.h>
#include <string.h>

#include "process.h"

typedef struct Job {
    const char *arguments; /* space-separated arguments of "welkin render" */
    const char *file;
    double max_ms, max_mib;
    double min_blender_ratio; /* target speedup over Blender's clear 4096x2048 sky */
} Job;

#define PANORAMA " --view equirect --size 4096x2048"
#define LOOP " --size 256 --duration 2 --fps 25 --loop"

static const Job jobs[] = {
    {"plasma-sun --size 1024", "sun.png", 60, 40, 0},
    {"plasma-sun --size 1024 --depth 16", "sun.png", 0, 0, 0},
    {"plasma-sun --size 256 --sheet --duration 4 --fps 16 --loop", "sheet.png", 250, 0, 0},
    {"night-sky" PANORAMA, "sky.png", 300, 0, 0},
    {"night-sky" PANORAMA, "sky.exr", 0, 0, 0},
    {"clear-sky" PANORAMA, "sky.exr", 0, 0, 10},
    {"clear-sky" PANORAMA, "sky.hdr", 0, 0, 0},
    {"cloudy-sky" PANORAMA, "sky.exr", 0, 0, 1},
    {"clear-sky --view equirect --size 16384x8192", "sky.exr", 0, 300, 0},
    {"night-sky --view equirect --size 16384x8192", "sky.png", 0, 0, 0},
    {"clear-sky --for three --size 1024", "sky.png", 0, 0, 0},
    {"clear-sky --size 1024", "sky.ktx2", 0, 0, 0},
    {"clear-sky --size 256 --prefilter --harmonics", "sky.ktx2", 0, 0, 0},
    {"aurora --view dome --size 4096 --duration 0.1", "dome_%04d.png", 0, 0, 0},
    {"night-sky --size 1920x1080 --duration 1 --fps 60", "-", 0, 0, 0},
    {"plasma-sun" LOOP, "sun.gif", 0, 0, 0},
    {"plasma-sun" LOOP, "sun.webp", 0, 0, 0},
    {"plasma-sun" LOOP, "sun.apng", 0, 0, 0},
    {"plasma-sun" LOOP, "sun.mp4", 0, 0, 0},
    {"plasma-sun" LOOP, "sun.webm", 0, 0, 0},
    {"plasma-sun" LOOP, "sun.mov", 0, 0, 0},
};

static void run_job(Job job) {
    Row row = {
        .label = format_label("`%s -o %s`", job.arguments, job.file), .max_ms = job.max_ms, .max_mib = job.max_mib};
    if (!matches_filters(row.label) || !measure_render(job.arguments, job.file, &row)) return;
    row.min_ratio = job.min_blender_ratio;
    if (job.min_blender_ratio > 0) set_blender_baseline(&row);
    if (job.min_blender_ratio > 1) row.max_mib = row.baseline_mib / 4;
    print_row(row);
}

static double get_startup_target_ms(const char *preset) {
    if (strcmp(preset, "clear-sky") == 0) return 40;
    return get_max_physical_draw_order(preset) >= 0 ? 0 : 10;
}

#define STILL " --size 1024"
#define CLIP " --size 256 --duration 0.4 --fps 25"

static const struct Format {
    const char *heading, *arguments, *file;
} formats[] = {
    {"PNG", STILL, "still.png"},
    {"PNG, 16-bit", STILL " --depth 16", "still.png"},
    {"EXR", STILL, "still.exr"},
    {"HDR", STILL, "still.hdr"},
    {"KTX2", " --size 256", "cube.ktx2"},
    {"Sheet", CLIP " --sheet", "sheet.png"},
    {"Raw", CLIP, "-"},
    {"GIF", CLIP, "clip.gif"},
    {"WebP", CLIP, "clip.webp"},
    {"APNG", CLIP, "clip.apng"},
    {"MP4", CLIP, "clip.mp4"},
    {"WebM", CLIP, "clip.webm"},
    {"MOV", CLIP, "clip.mov"},
};

static void print_formats_heading(void) {
    printf("\n### Every preset to every format\n\nMilliseconds, with the floor in brackets.\n\n| Preset |");
    for (int i = 0; i < COUNT(formats); i++) printf(" %s |", formats[i].heading);
    printf("\n|---|");
    for (int i = 0; i < COUNT(formats); i++) printf("--:|");
    printf("\n");
}

static void print_formats_row(const char *preset) {
    printf("| %s |", preset);
    for (const struct Format *format = formats; format < formats + COUNT(formats); format++) {
        Row row = {};
        if (measure_render(format_label("%s%s", preset, format->arguments).text, format->file, &row))
            printf(" %.*f (%.*f)", row.ms < 10, row.ms, row.roofline_ms < 10, row.roofline_ms);
        printf(" |");
    }
    printf("\n");
}

void bench_programs(void) {
    create_scratch_directory();
    begin_table("program", "The command line, as a whole process");
    for (const Job *job = jobs; job < jobs + sizeof jobs / sizeof *jobs; job++) run_job(*job);
    begin_table("start-up", "Start-up: a small PNG of every preset");
    for (int i = 0; welkin_preset_at(i); i++) {
        const char *preset = welkin_preset_at(i)->name;
        run_job((Job){.arguments = format_label("%s --size 256", preset).text,
                      .file = "small.png",
                      .max_ms = get_startup_target_ms(preset)});
    }
    begin_table("formats", "");
    for (int i = 0, row_count = 0; welkin_preset_at(i); i++) {
        if (!matches_filters(format_label("%s", welkin_preset_at(i)->name))) continue;
        if (row_count++ == 0) print_formats_heading();
        print_formats_row(welkin_preset_at(i)->name);
    }
    remove_scratch_directory();
}
