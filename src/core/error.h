/* Error reporting. */
#ifndef WELKIN_ERROR_H
#define WELKIN_ERROR_H

#include <welkin/status.h>

/* Formats a message into `error`, unless it is NULL. */
[[gnu::format(printf, 2, 3)]] void wk_set_error_message(welkin_error *error, const char *format, ...);

/* Sets the message of `error` and evaluates to `status`. A macro, so that static analysis sees the value. */
#define wk_fail(error, status, ...) (wk_set_error_message(error, __VA_ARGS__), (status))
#define wk_fail_no_memory(error) wk_fail(error, WELKIN_NO_MEMORY, "out of memory")

/* Returns the status of `call` from the enclosing function, unless it is WELKIN_OK. */
#define TRY(call) \
    do { \
        welkin_status call_status = (call); \
        if (call_status != WELKIN_OK) return call_status; \
    } while (0)

/* Returns WELKIN_BAD_INPUT from the caller, naming the argument, if it is NULL. Needs `error` in scope. */
#define CHECK_NOT_NULL(argument) \
    do { \
        if (!(argument)) \
            return wk_fail(error, WELKIN_BAD_INPUT, "%s: %s is NULL; pass a valid pointer", __func__, #argument); \
    } while (0)

#endif
