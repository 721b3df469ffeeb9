#include "viewer/canvas.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include <stb_easy_font.h>

#include "base/memory.h"
#include "base/printable.h"

static uint8_t blended(uint8_t under, uint8_t over, uint8_t alpha) {
    return (uint8_t)((under * (255 - alpha) + over * alpha) / 255);
}

void canvas_fill(image *canvas, canvas_rect area, rgba paint) {
    int right = MIN(area.x + area.width, canvas->width);
    int bottom = MIN(area.y + area.height, canvas->height);
    for (int y = MAX(area.y, 0); y < bottom; y++) {
        rgba *row = &canvas->pixels[y * canvas->width];
        for (int x = MAX(area.x, 0); x < right; x++) {
            row[x] = paint.a == 255 ? paint
                                    : (rgba){blended(row[x].r, paint.r, paint.a),
                                             blended(row[x].g, paint.g, paint.a),
                                             blended(row[x].b, paint.b, paint.a), 255};
        }
    }
}

void canvas_stretch(image *canvas, canvas_rect area, const image *picture) {
    int *columns = ALLOCATE(int, area.width);
    for (int x = 0; x < area.width; x++) {
        columns[x] = (2 * x + 1) * picture->width / (2 * area.width);
    }
    for (int y = 0; y < area.height; y++) {
        int row = (2 * y + 1) * picture->height / (2 * area.height);
        const rgba *from = &picture->pixels[row * picture->width];
        rgba *to = &canvas->pixels[(area.y + y) * canvas->width + area.x];
        for (int x = 0; x < area.width; x++) {
            to[x] = from[columns[x]];
        }
    }
    free(columns);
}

static int glyph_width(char character) {
    return stb_easy_font_width((char[]){character, '\0'});
}

void canvas_text(image *canvas, int x, int y, int scale, rgba paint, const char *text) {
    enum { MOST_STROKES = 32 };
    struct {
        float x, y, z;
        rgba color;
    } strokes[MOST_STROKES][4] = {0};
    for (; *text; x += glyph_width(*text++) * scale) {
        int count = stb_easy_font_print(0, 0, (char[]){*text, '\0'}, NULL, strokes, sizeof strokes);
        for (int i = 0; i < count; i++) {
            int left = (int)strokes[i][0].x * scale, top = (int)strokes[i][0].y * scale;
            int right = (int)strokes[i][2].x * scale, bottom = (int)strokes[i][2].y * scale;
            canvas_fill(canvas, (canvas_rect){x + left, y + top, right - left, bottom - top},
                        paint);
        }
    }
}

int canvas_text_width(const char *text, int scale) {
    return stb_easy_font_width((char *)text) * scale;
}

// The font has ASCII alone: each other character becomes one question mark.
static char *as_ascii(const char *text) {
    char *ascii = printable(text), *out = ascii;
    for (const uint8_t *in = (const uint8_t *)ascii; *in; in++) {
        if ((*in & 0xC0) != 0x80) {
            *out++ = (char)(*in <= '~' ? *in : '?');
        }
    }
    *out = '\0';
    return ascii;
}

char **canvas_wrap(const char *text, int scale, int width) {
    char *ascii = as_ascii(text), **lines = NULL;
    for (const char *rest = ascii; *rest; rest += strspn(rest, " ")) {
        int length = 0, last_space = 0;
        for (int used = 0; rest[length]; length++) {
            last_space = rest[length] == ' ' ? length : last_space;
            used += glyph_width(rest[length]) * scale;
            if (used > width && length) {
                length = last_space ? last_space : length;
                break;
            }
        }
        arrput(lines, format_text("%.*s", length, rest));
        rest += length;
    }
    free(ascii);
    return lines;
}
