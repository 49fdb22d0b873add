/* Filters rows and prints them as Markdown tables. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "bench.h"

static const char *table_name;
static Label pending_heading;
static int miss_count;

Label format_label(const char *format, ...) {
    Label label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

void begin_table(const char *name, const char *heading) {
    table_name = name;
    pending_heading = format_label("%s", heading);
}

bool matches_filters(Label label) {
    for (char **filter = options.filters; *filter; filter++)
        if (strcmp(table_name, *filter) != 0 && !strcasestr(label.text, *filter)) return false;
    return true;
}

void report_skip(const char *format, ...) {
    static char reported_messages[4096];
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (strstr(reported_messages, message)) return;
    size_t used = strlen(reported_messages);
    snprintf(reported_messages + used, sizeof reported_messages - used, "%s\n", message);
    fprintf(stderr, "Skipped: %s\n", message);
}

static Label format_cost(double ms, double mib) {
    if (ms == 0) return (Label){""};
    Label time = format_label("%.*f ms", ms < 1 ? 3 : ms < 10 ? 2 : ms < 100 ? 1 : 0, ms);
    return mib == 0 ? time : format_label("%s, %.0f MiB", time.text, mib);
}

static Label format_roofline(const Row *row) {
    Label time = format_cost(row->roofline_ms, 0);
    return row->operations_per_pixel > 0 ? format_label("%s, %.0f ops a pixel", time.text, row->operations_per_pixel)
                                         : time;
}

static Label format_target(const Row *row) {
    Label target = {""};
    if (row->min_ratio > 0) target = format_label(", %.3g times", row->min_ratio);
    if (row->max_ms > 0) target = format_label("%s, %.4g ms", target.text, row->max_ms);
    if (row->max_mib > 0) target = format_label("%s, %.0f MiB", target.text, row->max_mib);
    return target.text[0] ? format_label("%s", target.text + 2) : target;
}

static const char *check_targets(const Row *row) {
    if (row->min_ratio == 0 && row->max_ms == 0 && row->max_mib == 0) return "";
    bool is_missed = (row->baseline_ms > 0 && row->baseline_ms < row->min_ratio * row->ms) ||
                     (row->max_ms > 0 && row->ms > row->max_ms) || (row->max_mib > 0 && row->mib > row->max_mib);
    miss_count += is_missed;
    return is_missed ? "**no**" : row->min_ratio > 0 && row->baseline_ms == 0 ? "no baseline" : "yes";
}

void print_row(Row row) {
    if (pending_heading.text[0])
        printf(
            "\n### %s\n\n| Work | Welkin | Floor | Baseline | Ratio | Target | Met |\n|---|--:|--:|---|--:|---|---|\n",
            pending_heading.text);
    pending_heading.text[0] = '\0';
    Label baseline = {""}, ratio = {""};
    if (row.baseline_ms > 0) {
        baseline = format_label("%s: %s", row.baseline, format_cost(row.baseline_ms, row.baseline_mib).text);
        ratio = format_label("%.2f", row.baseline_ms / row.ms);
    }
    printf("| %s | %s | %s | %s | %s | %s | %s |\n", row.label.text, format_cost(row.ms, row.mib).text,
           format_roofline(&row).text, baseline.text, ratio.text, format_target(&row).text, check_targets(&row));
}

int get_miss_count(void) { return miss_count; }
