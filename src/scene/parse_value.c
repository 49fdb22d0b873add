/* Parses the value syntax of scene files and the command line. */
#include <stdlib.h>

#include "core/error.h"
#include "ephemeris/date.h"
#include "scene/format_value.h"
#include "scene/number.h"
#include "scene/parse_color.h"
#include "scene/quantity.h"
#include "scene/slot.h"

enum { MAX_DATE_BYTES = 80 };

const char *const wk_easing_names[3] = {[WELKIN_LINEAR] = "linear", [WELKIN_SMOOTH] = "smooth", [WELKIN_HOLD] = "hold"};

static welkin_status reject_value(const Slot *slot, Span text, const char *hint, welkin_error *error) {
    return wk_fail(error, WELKIN_BAD_INPUT, "%s is \"%.*s\"; %s", slot->key, QUOTED(text), hint);
}

static bool parse_parameter_quantity(const Slot *slot, Span text, double *number, welkin_error *hint) {
    if (strcmp(slot->key, "scene.lat") == 0) return wk_parse_coordinate(text, AXIS_LATITUDE, number, hint);
    if (strcmp(slot->key, "scene.lon") == 0) return wk_parse_coordinate(text, AXIS_LONGITUDE, number, hint);
    if (is_periodic_angle(slot->parameter)) return wk_parse_bearing(text, number, hint);
    return wk_parse_quantity(text, slot->parameter->unit, number, hint);
}

static welkin_status parse_number(const Slot *slot, Span text, double *number, welkin_error *error) {
    welkin_error hint = {""};
    if (parse_parameter_quantity(slot, text, number, &hint)) return WELKIN_OK;
    if (!hint.message[0]) wk_set_error_message(&hint, "use a number from %s", wk_format_range(slot->parameter).text);
    return reject_value(slot, text, hint.message, error);
}

static welkin_status parse_color(const Slot *slot, Span text, double color[3], welkin_error *error) {
    welkin_error hint;
    return wk_parse_color(text, color, &hint) ? WELKIN_OK : reject_value(slot, text, hint.message, error);
}

static welkin_status parse_switch(const Slot *slot, Span text, double *on, welkin_error *error) {
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        *on = (double)(i % 2);
        if (wk_is_same_name(text, words[i])) return WELKIN_OK;
    }
    return reject_value(slot, text, "use on or off", error);
}

static welkin_status parse_choice(const Slot *slot, Span text, double *index, welkin_error *error) {
    const char *const *choices = slot->parameter->choices;
    for (int i = 0; choices[i]; i++) {
        *index = i;
        if (wk_is_same_name(text, choices[i]) || wk_is_same_name(text, wk_format_number(i).text)) return WELKIN_OK;
    }
    return wk_fail(error, WELKIN_BAD_INPUT, "%s is \"%.*s\"; use %s", slot->key, QUOTED(text),
                   wk_format_choices(choices).text);
}

static welkin_status parse_date_span(Span text, ParsedDate *date, welkin_error *error) {
    if (span_length(text) > MAX_DATE_BYTES)
        return wk_fail(error, WELKIN_BAD_INPUT, "the date is over %d bytes; write it as 2025-06-21T18:30+02:00",
                       MAX_DATE_BYTES);
    char terminated_text[MAX_DATE_BYTES + 1] = {};
    memcpy(terminated_text, text.start, span_length(text));
    return wk_parse_date(terminated_text, date, error);
}

static welkin_status parse_date(const Slot *slot, Span text, double *seconds, welkin_error *error) {
    ParsedDate date;
    welkin_error cause;
    welkin_status status = parse_date_span(text, &date, &cause);
    if (status != WELKIN_OK) return wk_fail(error, status, "%s: %s", slot->key, cause.message);
    *seconds = date.unix_s;
    return WELKIN_OK;
}

static welkin_status parse_constant(const Slot *slot, Span text, double value[3], welkin_error *error) {
    switch (slot->parameter->type) {
    case WELKIN_COLOR: return parse_color(slot, text, value, error);
    case WELKIN_SWITCH: return parse_switch(slot, text, value, error);
    case WELKIN_CHOICE: return parse_choice(slot, text, value, error);
    case WELKIN_DATE: return parse_date(slot, text, value, error);
    default: return parse_number(slot, text, value, error);
    }
}

static bool is_separator(char c) { return is_blank(c) || c == ','; }

static const char *find_last_word(Span text) {
    const char *start = text.end;
    while (start > text.start && !is_separator(start[-1])) start--;
    return start;
}

static Span trim_separators(Span text) {
    while (!span_is_empty(text) && is_separator(text.end[-1])) text.end--;
    return wk_trim_span(text);
}

/* Colours also contain commas and whitespace, so a value ends at the time that precedes the next colon. */
static Span take_keyframe_value(Span *rest) {
    Span value = {rest->start, span_find(*rest, ':')};
    if (value.end != rest->end) {
        value = wk_trim_span(value);
        const char *time = find_last_word(value);
        if (wk_is_time_unit((Span){time, value.end})) time = find_last_word(wk_trim_span((Span){value.start, time}));
        value.end = time;
    }
    rest->start = value.end;
    return trim_separators(value);
}

static bool take_easing(Span *value, welkin_easing *easing) {
    Span word = {find_last_word(*value), value->end};
    for (welkin_easing i = WELKIN_LINEAR; i <= WELKIN_HOLD; i++) {
        if (!wk_is_same_name(word, wk_easing_names[i])) continue;
        *easing = i;
        *value = trim_separators((Span){value->start, word.start});
        return true;
    }
    return false;
}

static welkin_status take_keyframe(const Slot *slot, Span *rest, welkin_keyframe *keyframe, welkin_error *error) {
    Span original = *rest, time = {rest->start, span_find(*rest, ':')};
    if (!wk_parse_quantity(time, "s", &keyframe->time_s, nullptr))
        return reject_value(
            slot, original,
            "write keyframe times in seconds, ms, min or h, with decimal points, as in 0s: 1 smooth, 2.5s: 4", error);
    rest->start = span_find(*rest, ':') + 1;
    Span value = take_keyframe_value(rest);
    if (span_is_empty(value) && !span_is_empty(*rest))
        return reject_value(slot, original, "a colon marks a keyframe, as in 90s: 1; write an angle as 48°51'24\"",
                            error);
    if (take_easing(&value, &keyframe->easing) && span_is_empty(*rest))
        return reject_value(slot, original, "put an easing after the value that it leaves, as in 0s: 1 smooth, 2s: 4",
                            error);
    return parse_constant(slot, value, keyframe->value, error);
}

static welkin_status store_keyframes(welkin_scene *scene, const Slot *slot, Span text, welkin_error *error) {
    int count = 0;
    for (const char *c = text.start; c < text.end; c++) count += *c == ':';
    if (count < 1 || count > WELKIN_MAX_KEYFRAMES) return wk_store_keyframes(scene, slot, nullptr, count, error);
    welkin_keyframe *keyframes = calloc((size_t)count, sizeof *keyframes);
    if (!keyframes) return wk_fail_no_memory(error);
    welkin_status status = WELKIN_OK;
    for (int i = 0; i < count && status == WELKIN_OK; i++) status = take_keyframe(slot, &text, &keyframes[i], error);
    if (status == WELKIN_OK) status = wk_store_keyframes(scene, slot, keyframes, count, error);
    free(keyframes);
    return status;
}

/* Word processors substitute these for straight quotes. */
static Span strip_curly_quotes(Span text) {
    Span inner = text;
    bool is_quoted =
        take_prefix(&inner, "“") ? take_suffix(&inner, "”") : take_prefix(&inner, "‘") && take_suffix(&inner, "’");
    return is_quoted ? inner : text;
}

static Span unquote_value(Span text) { return wk_trim_span(strip_curly_quotes(strip_quotes(wk_trim_span(text)))); }

welkin_status wk_parse_utc_offset(Span text, int *utc_offset_s, welkin_error *error) {
    ParsedDate date;
    TRY(parse_date_span(unquote_value(text), &date, error));
    *utc_offset_s = date.utc_offset_s;
    return WELKIN_OK;
}

/* Whether `text` is a latitude or longitude such as 48:51, which could be degrees and minutes or one keyframe. */
static bool is_ambiguous_coordinate(const Slot *slot, Span text) {
    double number;
    return (strcmp(slot->key, "scene.lat") == 0 || strcmp(slot->key, "scene.lon") == 0) &&
           wk_take_number(&text, &number) && take_prefix(&text, ":") && !span_is_empty(text) && is_digit(*text.start) &&
           !span_has(text, ':');
}

welkin_status wk_store_text(welkin_scene *scene, const Slot *slot, Span text, Span directory, welkin_error *error) {
    const welkin_parameter *parameter = slot->parameter;
    if (parameter->type == WELKIN_TEXTURE)
        return wk_store_texture_text(scene, slot, wk_trim_span(text), directory, error);
    text = unquote_value(text);
    if (span_is_empty(text))
        return wk_fail(error, WELKIN_BAD_INPUT, "%s has no value; give it one%s", slot->key,
                       parameter->optional ? ", or none" : "");
    if (parameter->optional && wk_is_same_name(text, "none")) {
        wk_reset_value(get_slot_value(scene, slot), parameter);
        return WELKIN_OK;
    }
    if (is_ambiguous_coordinate(slot, text))
        return reject_value(slot, text, "a colon marks a keyframe; write 48°51', or 48s: 51 for a keyframe", error);
    if (parameter->type != WELKIN_DATE && span_has(text, ':')) return store_keyframes(scene, slot, text, error);
    double value[3] = {};
    TRY(parse_constant(slot, text, value, error));
    return wk_store_constant(scene, slot, value, error);
}

welkin_status welkin_set_text(welkin_scene *scene, const char *key, const char *text, welkin_error *error) {
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(key);
    CHECK_NOT_NULL(text);
    Slot slot;
    TRY(wk_find_key(scene, key, &slot, error));
    return wk_store_text(scene, &slot, make_span(text), make_span(""), error);
}
