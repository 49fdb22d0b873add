#include "overlay.h"

#include <string.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_easy_font.h>
#pragma GCC diagnostic pop

enum { FONT_SCALE = 2, LINE_HEIGHT = 12 * FONT_SCALE, MAX_LINE_BYTES = 256, MAX_LINE_QUADS = 16 * MAX_LINE_BYTES };

static const SDL_Color PANEL_COLOR = {8, 10, 18, 170}, TEXT_COLOR = {232, 236, 244, 255},
                       DIM_TEXT_COLOR = {150, 160, 180, 255}, TRACK_COLOR = {255, 255, 255, 60},
                       ACCENT_COLOR = {255, 176, 64, 255}, ERROR_COLOR = {140, 24, 28, 230};

static const char *const KEY_BINDINGS[][2] = {
    {"Drag", "Look around"},
    {"Wheel, + -", "Zoom"},
    {"R", "The scene's own camera"},
    {"Space", "Pause or play"},
    {"Left, Right", "1 s; with Shift, 10 s"},
    {", .", "One frame"},
    {"Home", "Back to the start"},
    {"S", "Save a screenshot"},
    {"F", "Full screen"},
    {"Tab", "Hide the bar"},
    {"Esc, Q", "Close"},
};

typedef struct Canvas {
    SDL_Renderer *renderer;
    int pixel_ratio, width, height;
} Canvas;

static void fill_rect(Canvas canvas, SDL_Color color, int x, int y, int width, int height) {
    int scale = canvas.pixel_ratio;
    sdl.SetRenderDrawColor(canvas.renderer, color.r, color.g, color.b, color.a);
    sdl.RenderFillRect(canvas.renderer, &(SDL_Rect){x * scale, y * scale, width * scale, height * scale});
}

typedef struct Line {
    char text[MAX_LINE_BYTES];
    int width;
} Line;

/* Consumes as many words of `*text` as fit in `max_width`. The font has only ASCII glyphs. */
static Line wrap_next_line(const char **text, int max_width) {
    Line line = {};
    size_t length = 0, last_space = 0;
    for (; (*text)[length] && length < MAX_LINE_BYTES - 1; length++) {
        char character = (*text)[length];
        line.text[length] = (char)(character >= ' ' && character <= '~' ? character : '?');
        if (length > 0 && FONT_SCALE * stb_easy_font_width(line.text) > max_width) break;
        if (character == ' ') last_space = length + 1;
    }
    if ((*text)[length] && last_space) length = last_space;
    line.text[length] = '\0';
    line.width = FONT_SCALE * stb_easy_font_width(line.text);
    *text += length;
    return line;
}

static Line truncate_line(const char *text, int max_width) { return wrap_next_line(&text, max_width); }

static void draw_text_line(Canvas canvas, SDL_Color color, int x, int y, Line line) {
    static float vertices[MAX_LINE_QUADS][4][4];
    static SDL_Rect rects[MAX_LINE_QUADS];
    int quad_count = stb_easy_font_print(0, 0, line.text, nullptr, vertices, sizeof vertices),
        scale = FONT_SCALE * canvas.pixel_ratio;
    for (int i = 0; i < quad_count; i++) {
        const float *first = vertices[i][0], *opposite = vertices[i][2];
        rects[i] =
            (SDL_Rect){x * canvas.pixel_ratio + scale * (int)first[0], y * canvas.pixel_ratio + scale * (int)first[1],
                       scale * (int)(opposite[0] - first[0]), scale * (int)(opposite[1] - first[1])};
    }
    sdl.SetRenderDrawColor(canvas.renderer, color.r, color.g, color.b, color.a);
    sdl.RenderFillRects(canvas.renderer, rects, quad_count);
}

/* Returns the y coordinate of the banner's bottom edge. */
static int draw_banner(Canvas canvas, SDL_Color color, int top, const char *text) {
    if (!*text) return top;
    int content_width = canvas.width - 2 * BAR_MARGIN, height = BAR_MARGIN;
    for (const char *rest = text; *rest; wrap_next_line(&rest, content_width)) height += LINE_HEIGHT;
    fill_rect(canvas, color, 0, top, canvas.width, height);
    for (int y = top + BAR_MARGIN - 2; *text; y += LINE_HEIGHT)
        draw_text_line(canvas, TEXT_COLOR, BAR_MARGIN, y, wrap_next_line(&text, content_width));
    return top + height;
}

static void draw_bar(Canvas canvas, const Overlay *overlay) {
    int top = canvas.height - BAR_HEIGHT, content_width = canvas.width - 2 * BAR_MARGIN,
        playhead_x = (int)(overlay->playhead_fraction * content_width);
    fill_rect(canvas, PANEL_COLOR, 0, top, canvas.width, BAR_HEIGHT);
    fill_rect(canvas, TRACK_COLOR, BAR_MARGIN, top + 6, content_width, 3);
    fill_rect(canvas, ACCENT_COLOR, BAR_MARGIN, top + 6, playhead_x, 3);
    fill_rect(canvas, ACCENT_COLOR, BAR_MARGIN + playhead_x - 2, top + 2, 5, 11);
    Line left = truncate_line(overlay->left, content_width),
         right = truncate_line(overlay->right, content_width - left.width - BAR_MARGIN);
    draw_text_line(canvas, TEXT_COLOR, BAR_MARGIN, top + 18, left);
    draw_text_line(canvas, DIM_TEXT_COLOR, BAR_MARGIN + content_width - right.width, top + 18, right);
}

static void draw_help(Canvas canvas, int top) {
    enum { ROW_COUNT = sizeof KEY_BINDINGS / sizeof *KEY_BINDINGS, KEYS_WIDTH = 150, WIDTH = 430 };
    fill_rect(canvas, PANEL_COLOR, BAR_MARGIN, top + BAR_MARGIN, WIDTH, ROW_COUNT * LINE_HEIGHT + BAR_MARGIN + 4);
    for (int row = 0, y = top + 2 * BAR_MARGIN; row < ROW_COUNT; row++, y += LINE_HEIGHT) {
        draw_text_line(canvas, ACCENT_COLOR, 2 * BAR_MARGIN, y, truncate_line(KEY_BINDINGS[row][0], KEYS_WIDTH));
        draw_text_line(canvas, TEXT_COLOR, 2 * BAR_MARGIN + KEYS_WIDTH, y, truncate_line(KEY_BINDINGS[row][1], WIDTH));
    }
}

void draw_overlay(SDL_Renderer *renderer, const Overlay *overlay) {
    Canvas canvas = {renderer, overlay->pixel_ratio, 0, 0};
    sdl.GetRendererOutputSize(renderer, &canvas.width, &canvas.height);
    canvas.width /= canvas.pixel_ratio;
    canvas.height /= canvas.pixel_ratio;
    sdl.SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    int top = draw_banner(canvas, PANEL_COLOR, draw_banner(canvas, ERROR_COLOR, 0, overlay->error_text),
                          overlay->notification);
    if (overlay->has_help) draw_help(canvas, top);
    if (overlay->has_bar) draw_bar(canvas, overlay);
}
