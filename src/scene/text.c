#include "scene/text.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/integers.h"

enum { MAX_COMPARED_LENGTH = 64 };

/* Removes one whitespace character from `span` with `take_affix`, which is take_prefix or take_suffix. */
static bool take_blank(Span *span, bool (*take_affix)(Span *, const char *)) {
    static const char *const blanks[] = {" ", "\t", "\r", "\n", "\u00a0", "\u2009", "\u202f"};
    for (size_t i = 0; i < sizeof blanks / sizeof *blanks; i++)
        if (take_affix(span, blanks[i])) return true;
    return false;
}

Span wk_trim_span(Span span) {
    while (take_blank(&span, take_prefix)) continue;
    while (take_blank(&span, take_suffix)) continue;
    return span;
}

Span wk_take_word(Span *rest) {
    Span word = {rest->start, rest->start};
    while (word.end < rest->end && !take_blank(&(Span){word.end, rest->end}, take_prefix)) word.end++;
    *rest = wk_trim_span((Span){word.end, rest->end});
    return word;
}

static bool starts_with_name(const char *text, const char *name, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (fold_case(text[i]) != fold_case(name[i])) return false;
    return true;
}

bool wk_is_same_name(Span input, const char *name) {
    return span_length(input) == strlen(name) && starts_with_name(input.start, name, span_length(input));
}

bool wk_list_has_name(const char *names, Span input) {
    while (*names) {
        size_t length = strcspn(names, " ");
        if (length == span_length(input) && starts_with_name(input.start, names, length)) return true;
        names += length + (names[length] == ' ');
    }
    return false;
}

char *wk_join_spans(Span first, Span second) {
    char *joined = malloc(span_length(first) + span_length(second) + 1);
    if (!joined) return nullptr;
    memcpy(joined, first.start, span_length(first));
    memcpy(joined + span_length(first), second.start, span_length(second));
    joined[span_length(first) + span_length(second)] = '\0';
    return joined;
}

/* Levenshtein's distance, one row at a time. */
static int compute_edit_distance(Span input, const char *name) {
    int length = (int)span_length(input), row[MAX_COMPARED_LENGTH + 1] = {};
    for (int i = 0; i <= length; i++) row[i] = i;
    for (; *name; name++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= length; i++) {
            int substitution_cost = diagonal + (fold_case(input.start[i - 1]) != fold_case(*name));
            diagonal = row[i];
            row[i] = min_int(substitution_cost, min_int(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

static bool is_substring(Span input, const char *name) {
    for (; strlen(name) >= span_length(input); name++)
        if (starts_with_name(name, input.start, span_length(input))) return true;
    return false;
}

void wk_update_suggestion(Suggestion *suggestion, const char *name) {
    Span input = suggestion->typed;
    if (span_is_empty(input) || span_length(input) > MAX_COMPARED_LENGTH) return;
    int length = (int)span_length(input), distance = compute_edit_distance(input, name);
    if (length >= 3 && is_substring(input, name)) distance = min_int(distance, 2);
    if (distance > 1 + length / 3 || (suggestion->nearest && distance >= suggestion->distance)) return;
    suggestion->nearest = name;
    suggestion->distance = distance;
}

const char *wk_format_hint(Suggestion *suggestion, const char *fallback) {
    if (!suggestion->nearest) return fallback;
    snprintf(suggestion->text, sizeof suggestion->text, "did you mean %s?", suggestion->nearest);
    return suggestion->text;
}
