/* Compiles only if the compiler has the C23 features that Welkin uses. */
#define PREPEND_ZERO(...) 0 __VA_OPT__(, ) __VA_ARGS__

static constexpr int values[] = {PREPEND_ZERO(1)};

[[nodiscard]] static bool is_null(const int *pointer, int) { return pointer == nullptr; }

int main() { return is_null(values, 0); }
