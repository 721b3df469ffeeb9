#include "viewer/overlay.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum { MARGIN = 6, COLUMN_GAP = 10, COLUMNS = 3 };

static const rgba PANEL = {12, 14, 20, 215}, WHITE = {255, 255, 255, 255};
static const rgba COLUMN_PAINTS[COLUMNS] = {
    {255, 210, 110, 255}, {175, 185, 200, 255}, {255, 255, 255, 255}};
static const rgba MESSAGE_PANELS[] = {[MESSAGE_NOTE] = {20, 60, 90, 255},
                                      [MESSAGE_WARNING] = {90, 70, 10, 255},
                                      [MESSAGE_ERROR] = {150, 20, 20, 255}};

struct overlay_line {
    const char *keys, *label; // null for a gap
    char value[96];
};

struct overlay_message {
    message_kind kind;
    char *text;
};

void overlay_row(overlay *text, const char *keys, const char *label, const char *format, ...) {
    struct overlay_line row = {.keys = keys, .label = label};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row.value, sizeof row.value, format, arguments);
    va_end(arguments);
    arrput(text->rows, row);
}

void overlay_gap(overlay *text) {
    arrput(text->rows, (struct overlay_line){0});
}

void overlay_message(overlay *text, message_kind kind, const char *message) {
    if (message) {
        arrput(text->messages, ((struct overlay_message){kind, format_text("%s", message)}));
    }
}

int overlay_scale(const image *canvas) {
    return MAX(1, MIN(canvas->width / 800, canvas->height / 480));
}

static const char *cell(const struct overlay_line *row, int column) {
    return !row->keys ? "" : column == 0 ? row->keys : column == 1 ? row->label : row->value;
}

static int row_height(const struct overlay_line *row) {
    return row->keys ? CANVAS_LINE_HEIGHT : CANVAS_LINE_HEIGHT / 2;
}

static void draw_table(const struct overlay_line *rows, image *canvas, int scale) {
    int widths[COLUMNS] = {0}, width = 2 * MARGIN - COLUMN_GAP, height = 2 * MARGIN - 3;
    for (ptrdiff_t i = 0; i < arrlen(rows); i++) {
        height += row_height(&rows[i]);
        for (int column = 0; column < COLUMNS; column++) {
            widths[column] = MAX(widths[column], canvas_text_width(cell(&rows[i], column), 1));
        }
    }
    for (int column = 0; column < COLUMNS; column++) {
        width += widths[column] + COLUMN_GAP;
    }
    canvas_fill(canvas, (canvas_rect){0, 0, width * scale, height * scale}, PANEL);
    int y = MARGIN;
    for (ptrdiff_t i = 0; i < arrlen(rows); y += row_height(&rows[i++])) {
        for (int column = 0, x = MARGIN; column < COLUMNS; x += widths[column++] + COLUMN_GAP) {
            canvas_text(canvas, x * scale, y * scale, scale, COLUMN_PAINTS[column],
                        cell(&rows[i], column));
        }
    }
}

// Above `bottom`, in the lower third of the canvas. Returns its top.
static int draw_message(const struct overlay_message *message, image *canvas, int bottom,
                        int scale) {
    int line_height = CANVAS_LINE_HEIGHT * scale, margin = MARGIN * scale;
    char **lines = canvas_wrap(message->text, scale, canvas->width - 2 * margin);
    int count = MIN((int)arrlen(lines), (bottom - margin - canvas->height * 2 / 3) / line_height);
    int top = count > 0 ? bottom - count * line_height - margin : bottom;
    canvas_fill(canvas, (canvas_rect){0, top, canvas->width, bottom - top},
                MESSAGE_PANELS[message->kind]);
    for (int i = 0; i < arrlen(lines); i++) {
        if (i < count) {
            canvas_text(canvas, margin, top + 5 * scale + i * line_height, scale, WHITE, lines[i]);
        }
        free(lines[i]);
    }
    arrfree(lines);
    return top;
}

void overlay_draw(overlay *text, image *canvas) {
    int scale = overlay_scale(canvas), bottom = canvas->height;
    if (text->rows) {
        draw_table(text->rows, canvas, scale);
    }
    for (ptrdiff_t i = 0; i < arrlen(text->messages); i++) {
        bottom = draw_message(&text->messages[i], canvas, bottom, scale);
        free(text->messages[i].text);
    }
    arrfree(text->messages);
    arrfree(text->rows);
}

void overlay_caption(image *canvas, canvas_rect area, const char *caption) {
    int scale = overlay_scale(canvas), margin = MARGIN * scale;
    int width = canvas_text_width(caption, scale) + 2 * margin, x = area.x + area.width - width;
    canvas_fill(canvas, (canvas_rect){x, area.y, width, CANVAS_LINE_HEIGHT * scale + margin},
                PANEL);
    canvas_text(canvas, x + margin, area.y + 5 * scale, scale, WHITE, caption);
}
