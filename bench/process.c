#include "process.h"

#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "floor.h"

constexpr int MAX_ARGUMENTS = 40;

static Label scratch_directory;

void create_scratch_directory(void) {
    scratch_directory = format_label("/tmp/welkin-bench-XXXXXX");
    if (!mkdtemp(scratch_directory.text)) exit_with_error("cannot create a directory in /tmp");
}

void remove_scratch_directory(void) { rmdir(scratch_directory.text); }

typedef struct Process {
    const char *argv[MAX_ARGUMENTS];
    double peak_mib;
    bool has_failed;
} Process;

static void run_process(void *state, double time_s) {
    (void)time_s;
    Process *process = state;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int wait_status;
    struct rusage usage = {};
    process->has_failed =
        process->has_failed ||
        posix_spawnp(&child, process->argv[0], &actions, nullptr, (char *const *)process->argv, environ) != 0 ||
        wait4(child, &wait_status, 0, &usage) < 0 || wait_status != 0;
    posix_spawn_file_actions_destroy(&actions);
    process->peak_mib = (double)usage.ru_maxrss / 1024;
}

/* Deletes the files in the scratch directory and returns their total size in bytes. */
static size_t clear_scratch_directory(void) {
    size_t bytes = 0;
    DIR *directory = opendir(scratch_directory.text);
    struct stat file_status;
    int descriptor = directory ? dirfd(directory) : -1;
    for (const struct dirent *entry; descriptor >= 0 && (entry = readdir(directory));)
        if (fstatat(descriptor, entry->d_name, &file_status, 0) == 0 && unlinkat(descriptor, entry->d_name, 0) == 0)
            bytes += (size_t)file_status.st_size;
    if (directory) closedir(directory);
    return bytes;
}

static double measure_process_roofline_ms(size_t bytes, Arithmetic arithmetic) {
    static double startup_ms;
    static char block[1 << 16];
    if (startup_ms == 0)
        startup_ms = measure_median_ms(run_process, &(Process){.argv = {options.program, "--version"}});
    double start_ms = get_monotonic_ms();
    FILE *file = fopen(format_label("%s/floor", scratch_directory.text).text, "wb");
    for (size_t written_bytes = 0; file && written_bytes < bytes; written_bytes += sizeof block)
        fwrite(block, sizeof block, 1, file);
    if (file) fclose(file);
    double write_ms = get_monotonic_ms() - start_ms;
    clear_scratch_directory();
    return startup_ms + fmax(write_ms, estimate_arithmetic_ms(arithmetic, options.threads));
}

void set_blender_baseline(Row *row) {
    static double ms, mib;
    Label script = format_label("%s/blender_sky.py", options.baseline_directory),
          output = format_label("%s/blender.exr", scratch_directory.text);
    Label threads = format_label("%d", options.threads);
    Process blender = {.argv = {"blender", "-b", "-t", threads.text, "--factory-startup", "--python-exit-code", "1",
                                "-P", script.text, "--", "4096", "45", output.text}};
    if (ms == 0 && access(script.text, R_OK) == 0) {
        ms = measure_median_ms(run_process, &blender);
        mib = blender.peak_mib;
        clear_scratch_directory();
    }
    if (blender.has_failed) ms = 0;
    if (ms == 0) {
        report_skip("Blender's baseline needs blender and %s", script.text);
        return;
    }
    row->baseline = "Blender";
    row->baseline_ms = ms;
    row->baseline_mib = mib;
}

/* The returned `argv` points into `text`. */
static Process make_render_process(const char *program, const char *arguments, const char *file, int threads,
                                   Label *text) {
    Label path = strcmp(file, "-") == 0 ? format_label("-") : format_label("%s/%s", scratch_directory.text, file);
    *text = format_label("render %s -o %s --threads %d --backend cpu", arguments, path.text, threads);
    Process process = {.argv = {program}};
    char *rest = text->text;
    for (int count = 1; rest && count < MAX_ARGUMENTS - 1; count++) process.argv[count] = strsep(&rest, " ");
    return process;
}

/* Runs the job once more with the instrumented executable, welkin-counted. */
static Arithmetic count_job_arithmetic(const char *arguments, const char *file) {
    Arithmetic arithmetic = {};
    if (!can_count_arithmetic()) return arithmetic;
    Label counted_program = format_label("%s-counted", options.program),
          path = format_label("%s/count", scratch_directory.text), text;
    Process process = make_render_process(counted_program.text, arguments, file, 1, &text);
    setenv(COUNT_FILE_VARIABLE, path.text, 1);
    run_process(&process, 0);
    FILE *count = fopen(path.text, "rb");
    if (!count || fread(&arithmetic, sizeof arithmetic, 1, count) != 1)
        report_skip("the command line's floors count no arithmetic without %s", counted_program.text);
    if (count) fclose(count);
    clear_scratch_directory();
    return arithmetic;
}

bool measure_render(const char *arguments, const char *file, Row *row) {
    Label text;
    Process process = make_render_process(options.program, arguments, file, options.threads, &text);
    row->ms = measure_median_ms(run_process, &process);
    row->mib = process.peak_mib;
    size_t bytes = clear_scratch_directory();
    row->roofline_ms = measure_process_roofline_ms(bytes, count_job_arithmetic(arguments, file));
    if (process.has_failed) report_skip("`%s -o %s` failed", arguments, file);
    return !process.has_failed;
}
