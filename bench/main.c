#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench.h"

Options options = {.baseline_directory = "../shared/baselines", .threads = 2, .seconds = 0.15};

static const char usage[] = "usage: bench/run [-s SECONDS] [-t THREADS] [-b BASELINES] [-a] [WORD...]\n"
                            "With -a, the C API uses AVX2 even where there is AVX-512.\n"
                            "Runs the rows whose table and label match every WORD. The tables are articles, presets,\n"
                            "march, variety, changes, scaling, program, start-up, formats, gpu and export.\n";

static void print_processor(void) {
    FILE *cpuinfo = fopen("/proc/cpuinfo", "r");
    char line[256], name[128] = "an unknown processor";
    while (cpuinfo && fgets(line, sizeof line, cpuinfo) && sscanf(line, "model name : %127[^\n]", name) != 1) continue;
    if (cpuinfo) fclose(cpuinfo);
    static const char *const simd_names[] = {[WELKIN_SIMD_SSE2] = "SSE2", "AVX2", "AVX-512", "NEON"};
    int widest = WELKIN_SIMD_NEON;
    while (widest > WELKIN_SIMD_SSE2 && !welkin_simd_available((welkin_simd)widest)) widest--;
    printf("Medians on %d threads of %s (%s).\n", options.threads, name,
           simd_names[options.simd ? (int)options.simd : widest]);
}

int main(int argc, char **argv) {
    for (int option; (option = getopt(argc, argv, "s:t:b:a")) != -1;) {
        if (option == 's') options.seconds = strtod(optarg, nullptr);
        if (option == 't') options.threads = (int)strtol(optarg, nullptr, 10);
        if (option == 'a') options.simd = WELKIN_SIMD_AVX2;
        if (option == 'b') options.baseline_directory = optarg;
        if (option != '?' && options.threads > 0) continue;
        fputs(usage, stderr);
        return 2;
    }
    options.filters = argv + optind;
    const char *slash = strrchr(argv[0], '/');
    static Label program;
    program = format_label("%.*swelkin", slash ? (int)(slash + 1 - argv[0]) : 0, argv[0]);
    options.program = program.text;
    setenv("LP_NUM_THREADS", format_label("%d", options.threads).text, 1); /* Mesa's llvmpipe */
    setvbuf(stdout, nullptr, _IOLBF, 0);

    print_processor();
    bench_programs(); /* first, because a child inherits this process's peak RSS */
    bench_reference_shaders();
    bench_presets();
    bench_march();
    bench_variety();
    bench_changes();
    bench_scaling();
    bench_gpu();
    bench_exports();
    printf("\nTargets missed: %d.\n", get_miss_count());
    return 0;
}
