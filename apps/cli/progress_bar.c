#include "progress_bar.h"

#include <stdio.h>
#include <unistd.h>

#include "clock.h"

static constexpr double INITIAL_DELAY_S = 0.5;
static constexpr double REDRAW_INTERVAL_S = 0.1;
#define ERASE_TO_END_OF_LINE "\033[K"

ProgressBar start_progress_bar() {
    return (ProgressBar){.on_terminal = isatty(STDERR_FILENO), .start_time_s = get_monotonic_time_s()};
}

void draw_progress_bar(ProgressBar *bar, double fraction) {
    static const char filled[] = "##############################", empty[] = "..............................";
    double now_s = get_monotonic_time_s();
    if (!bar->on_terminal || fraction <= 0 || now_s < bar->start_time_s + INITIAL_DELAY_S ||
        now_s < bar->last_draw_time_s + REDRAW_INTERVAL_S)
        return;
    bar->last_draw_time_s = now_s;
    bar->is_visible = true;
    int filled_count = (int)(fraction * (sizeof filled - 1));
    long long remaining_s = (long long)((now_s - bar->start_time_s) * (1 - fraction) / fraction) + 1;
    fprintf(stderr, "\r[%.*s%s] %3d%%  %lld:%02lld:%02lld left" ERASE_TO_END_OF_LINE, filled_count, filled,
            empty + filled_count, (int)(100 * fraction), remaining_s / 3600, remaining_s / 60 % 60, remaining_s % 60);
}

void erase_progress_bar(const ProgressBar *bar) {
    if (bar->is_visible) fputs("\r" ERASE_TO_END_OF_LINE, stderr);
}
