#include "image_io/child_process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.h"

/* Returns 0 or an errno. */
static int spawn_process(ChildProcess *child, const char *const *arguments, int input) {
    posix_spawn_file_actions_t actions;
    int error_number = posix_spawn_file_actions_init(&actions);
    if (error_number) return error_number;
    error_number = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!error_number) error_number = posix_spawn_file_actions_adddup2(&actions, fileno(child->log), STDOUT_FILENO);
    if (!error_number) error_number = posix_spawn_file_actions_adddup2(&actions, fileno(child->log), STDERR_FILENO);
    if (!error_number)
        error_number = posix_spawnp(&child->pid, child->program, &actions, nullptr, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error_number;
}

welkin_status wk_child_start(ChildProcess *child, const char *const *arguments, welkin_error *error) {
    child->program = arguments[0];
    child->log = tmpfile();
    int pipe_descriptors[2];
    if (!child->log || pipe2(pipe_descriptors, O_CLOEXEC) != 0)
        return wk_fail(error, WELKIN_IO_FAILED, "cannot run %s: %s", child->program, strerror(errno));
    wk_output_adopt(&child->input, pipe_descriptors[1], child->program);
    int error_number = spawn_process(child, arguments, pipe_descriptors[0]);
    close(pipe_descriptors[0]);
    if (!error_number) return WELKIN_OK;
    child->pid = 0;
    return wk_fail(error, WELKIN_UNAVAILABLE, "cannot run %s (%s); install it, and check that it is on the PATH",
                   child->program, strerror(error_number));
}

static int wait_for_exit(ChildProcess *child) {
    int wait_status = 0;
    while (waitpid(child->pid, &wait_status, 0) < 0 && errno == EINTR) continue;
    child->pid = 0;
    return wait_status;
}

welkin_status wk_child_finish(ChildProcess *child, const char *output_name, welkin_error *error) {
    wk_output_discard(&child->input);
    int wait_status = wait_for_exit(child);
    char message[200] = "";
    bool has_message = fseek(child->log, 0, SEEK_SET) == 0 && fgets(message, sizeof message, child->log);
    message[strcspn(message, "\r\n")] = '\0';
    if (WIFSIGNALED(wait_status))
        return wk_fail(error, WELKIN_IO_FAILED, "%s was stopped (%s) before it finished %.300s", child->program,
                       strsignal(WTERMSIG(wait_status)), output_name);
    if (has_message)
        return wk_fail(error, WELKIN_IO_FAILED, "%s failed to write %.250s: %s", child->program, output_name, message);
    if (WEXITSTATUS(wait_status) != 0)
        return wk_fail(error, WELKIN_IO_FAILED, "%s failed to write %.300s: exit status %d", child->program,
                       output_name, WEXITSTATUS(wait_status));
    return WELKIN_OK;
}

void wk_child_release(ChildProcess *child) {
    if (child->pid > 0) {
        kill(child->pid, SIGKILL);
        wait_for_exit(child);
    }
    wk_output_discard(&child->input);
    if (child->log) fclose(child->log);
}
