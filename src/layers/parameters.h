/* Expands a table of parameters. Its rows are:

     X(NUMBER,          group, name, default, min, max, unit, help)     also RATE and WHOLE
     X(OPTIONAL_NUMBER, group, name, min, max, unit, help)
     X(COLOR,           group, name, red, green, blue, help)
     X(SWITCH,          group, name, default, help)
     X(CHOICE,          group, name, default, help, choices...)
     X(OPTIONAL_COLOR,  group, name, help)                              also TEXTURE and DATE */
#ifndef WELKIN_LAYERS_PARAMETERS_H
#define WELKIN_LAYERS_PARAMETERS_H

#define PASTE_TOKENS(a, b) a##b
#define PASTE(a, b) PASTE_TOKENS(a, b)
#define QUOTE_TOKENS(a) #a
#define QUOTE(a) QUOTE_TOKENS(a)

/* Expands a row to members of the layer's Params struct. */
#define PARAMETER_MEMBER(type, group, name, ...) MEMBER_##type(name)
#define MEMBER_NUMBER(name) float name;
#define MEMBER_RATE(name) IntegratedRate name;
#define MEMBER_WHOLE(name) float name;
#define MEMBER_OPTIONAL_NUMBER(name) float name, has_##name;
#define MEMBER_COLOR(name) float3 name;
#define MEMBER_SWITCH(name) float name;
#define MEMBER_CHOICE(name) float name;
#define MEMBER_OPTIONAL_COLOR(name) \
    float3 name; \
    float has_##name;
#define MEMBER_TEXTURE(name) float has_##name;
#define MEMBER_DATE(name)

/* Expands a row to a welkin_parameter initializer. */
#define PARAMETER_ROW(type, group_, name_, ...) {.name = #name_, .group = #group_, ROW_##type(__VA_ARGS__)},
#define ROW_RANGED(type_, value, low, high, unit_, help_) \
    .type = (type_), .initial = {value}, .min = (low), .max = (high), .unit = (unit_), .help = (help_)
#define ROW_NUMBER(...) ROW_RANGED(WELKIN_NUMBER, __VA_ARGS__)
#define ROW_RATE(...) ROW_RANGED(WELKIN_RATE, __VA_ARGS__)
#define ROW_WHOLE(...) ROW_RANGED(WELKIN_WHOLE, __VA_ARGS__)
#define ROW_OPTIONAL_NUMBER(...) ROW_NUMBER(0, __VA_ARGS__), .optional = 1
#define ROW_COLOR(red, green, blue, help_) \
    .type = WELKIN_COLOR, .initial = {red, green, blue}, .max = 1, .unit = "", .help = (help_)
#define ROW_SWITCH(value, help_) ROW_RANGED(WELKIN_SWITCH, value, 0, 1, "", help_)
#define ROW_CHOICE(value, help_, ...) \
    ROW_RANGED(WELKIN_CHOICE, value, 0, (int)(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)) - 1, "", help_), \
        .choices = (const char *const[]) { \
        __VA_ARGS__, nullptr \
    }
#define ROW_OPTIONAL_COLOR(help_) ROW_COLOR(0, 0, 0, help_), .optional = 1
#define ROW_TEXTURE(help_) ROW_RANGED(WELKIN_TEXTURE, 0, 0, 0, "", help_), .optional = 1
/* The years 1000 to 2999. */
#define ROW_DATE(help_) ROW_RANGED(WELKIN_DATE, 0, EARLIEST_DATE_S, LATEST_DATE_S, "", help_), .optional = 1

#define SECTION_KIND(name, summary, rows) {name, summary, rows, (int)(sizeof(rows) / sizeof *(rows))}

#endif
