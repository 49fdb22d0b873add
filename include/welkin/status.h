/* How Welkin's calls report failure. The library never prints and never exits.

   A NULL argument is WELKIN_BAD_INPUT, unless a header allows it. A call with no status then returns 0, NULL or NaN. */
#ifndef WELKIN_STATUS_H
#define WELKIN_STATUS_H

#if defined(_WIN32) && defined(WELKIN_BUILDING_SHARED)
#define WELKIN_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WELKIN_API __attribute__((visibility("default")))
#else
#define WELKIN_API
#endif

/* Define this as [[nodiscard]] (C23, C++17) to get a warning for each ignored welkin_status. */
#ifndef WELKIN_NODISCARD
#define WELKIN_NODISCARD
#endif

typedef enum WELKIN_NODISCARD welkin_status {
    WELKIN_OK,
    WELKIN_BAD_INPUT,   /* a name, value, size or file that the caller can correct */
    WELKIN_NO_MEMORY,   /* an allocation failed; nothing leaked */
    WELKIN_IO_FAILED,   /* a file or another program could not be read, written or run */
    WELKIN_UNAVAILABLE, /* this machine lacks a required resource, such as a GPU */
} welkin_status;

/* Every function that can fail takes a pointer to one of these, or NULL, as its last parameter. On failure `message`
   is one line that names the cause and the remedy; on success it is unchanged. */
typedef struct welkin_error {
    char message[512];
} welkin_error;

#endif
