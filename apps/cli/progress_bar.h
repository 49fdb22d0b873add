/* A progress bar with the remaining time, on standard error if that is a terminal. */
#ifndef WELKIN_CLI_PROGRESS_BAR_H
#define WELKIN_CLI_PROGRESS_BAR_H

typedef struct ProgressBar {
    bool on_terminal, is_visible;
    double start_time_s, last_draw_time_s;
} ProgressBar;

ProgressBar start_progress_bar();
/* `fraction` is from 0 to 1. Short jobs never show the bar. */
void draw_progress_bar(ProgressBar *bar, double fraction);
void erase_progress_bar(const ProgressBar *bar);

#endif
