/* Third-party reference data in ../shared, relative to the working directory. It is not in the repository. */
#ifndef WELKIN_TESTS_REFERENCE_DATA_H
#define WELKIN_TESTS_REFERENCE_DATA_H

#include <stdio.h>

/* Opens ../shared/`directory`/`name` for reading. Skips the current test case if the file does not exist. */
FILE *open_reference_file(const char *directory, const char *name);

/* Returns whether the only argument is --reference, which selects the cases that read reference data. */
bool has_reference_option(int argc, char **argv);

/* Returns 1 if `failure_count` is not 0; else 77, CTest's skip code, if a reference file was missing; else 0. */
int get_exit_status(int failure_count);

#endif
