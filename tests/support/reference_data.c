#include "reference_data.h"

#include <errno.h>
#include <string.h>

#include "image.h"

enum { EXIT_SKIPPED = 77 };

static bool is_data_missing;

FILE *open_reference_file(const char *directory, const char *name) {
    char path[1024];
    (void)snprintf(path, sizeof path, "../shared/%s/%s", directory, name);
    FILE *file = fopen(path, "r");
    if (file) return file;
    if (errno != ENOENT) fail_msg("cannot open %s: %s", path, strerror(errno));
    is_data_missing = true;
    print_message("missing reference data: %s\n", path); /* tests/CMakeLists.txt matches this text */
    skip();
    return nullptr;
}

bool has_reference_option(int argc, char **argv) { return argc == 2 && strcmp(argv[1], "--reference") == 0; }

int get_exit_status(int failure_count) {
    if (failure_count != 0) return EXIT_FAILURE;
    return is_data_missing ? EXIT_SKIPPED : EXIT_SUCCESS;
}
