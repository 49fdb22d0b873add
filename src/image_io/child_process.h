/* A child process whose standard input is a pipe. It runs without a shell, and its output becomes the error message. */
#ifndef WELKIN_IMAGE_IO_CHILD_PROCESS_H
#define WELKIN_IMAGE_IO_CHILD_PROCESS_H

#include <stdio.h>
#include <sys/types.h>

#include "image_io/output_file.h"

/* A zero-initialised value is a process that has not started. */
typedef struct ChildProcess {
    const char *program;
    pid_t pid;
    OutputFile input;
    FILE *log;
} ChildProcess;

/* `arguments` begins with the program's name, which must outlive the child, and ends with nullptr. */
welkin_status wk_child_start(ChildProcess *child, const char *const *arguments, welkin_error *error);
/* Closes the child's input and waits for it. Fails unless it exits with status 0 and prints nothing. */
welkin_status wk_child_finish(ChildProcess *child, const char *output_name, welkin_error *error);
/* Kills the child if it is still running. Call once after wk_child_start, even if that failed. */
void wk_child_release(ChildProcess *child);

#endif
