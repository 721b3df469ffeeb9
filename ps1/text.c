#include "ps1/text.h"

enum { GLYPH_COLUMNS = 3, GLYPH_ROWS = 5, DOT_PIXELS = 2, MARGIN = 4, RECTANGLE = 0x60 };

// One octal digit for each row from the top, with 4 as its left dot.
// clang-format off
static const uint16_t GLYPHS['Z' + 1] = {
    ['0'] = 075557, ['1'] = 026227, ['2'] = 071747, ['3'] = 071317, ['4'] = 055711,
    ['5'] = 074717, ['6'] = 074757, ['7'] = 071122, ['8'] = 075757, ['9'] = 075717,
    ['A'] = 025755, ['B'] = 065656, ['C'] = 034443, ['D'] = 065556, ['E'] = 074647,
    ['F'] = 074644, ['G'] = 034553, ['H'] = 055755, ['I'] = 072227, ['J'] = 011152,
    ['K'] = 055655, ['L'] = 044447, ['M'] = 057755, ['N'] = 065555, ['O'] = 025552,
    ['P'] = 065644, ['Q'] = 025573, ['R'] = 065655, ['S'] = 034216, ['T'] = 072222,
    ['U'] = 055557, ['V'] = 055522, ['W'] = 055775, ['X'] = 055255, ['Y'] = 055222,
    ['Z'] = 071247, ['.'] = 000002, [','] = 000024, [':'] = 002020, ['!'] = 022202,
    ['?'] = 061202, ['+'] = 002720, ['-'] = 000700, ['='] = 007070, ['/'] = 011244,
    ['%'] = 051245, ['('] = 012221, [')'] = 042224, ['<'] = 012421, ['>'] = 042124,
    ['\''] = 022000,
};
// clang-format on

static void add_box(const ps1_text *text, gtl_color paint, int x, int y, int width, int height) {
    uint32_t *words = gtl_draw_list_add(text->list, 0, PS1_TEXT_BOX_WORDS - 1);
    if (words) {
        words[0] = gtl_color_word(paint);
        words[1] = gtl_pair_word((int16_t)(text->at.x + x), (int16_t)(text->at.y + y));
        words[2] = gtl_pair_word((int16_t)width, (int16_t)height);
    }
}

static uint32_t glyph_of(char character) {
    uint32_t code = (uint8_t)character;
    code -= code >= 'a' && code <= 'z' ? 'a' - 'A' : 0;
    return code == ' ' ? 0 : code <= 'Z' && GLYPHS[code] ? GLYPHS[code] : GLYPHS['?'];
}

// Each box starts at the first dot left, and grows to the right and then downward.
static void add_glyph(const ps1_text *text, uint32_t dots) {
    gtl_color paint = text->color;
    paint.code = RECTANGLE;
    uint32_t dot = 1u << (GLYPH_COLUMNS * GLYPH_ROWS - 1);
    for (int y = 0; dots; y++) {
        for (int x = 0; x < GLYPH_COLUMNS; x++, dot >>= 1) {
            uint32_t run = 0;
            int width = 0, height = 0;
            for (; x + width < GLYPH_COLUMNS && dots & dot >> width; width++) {
                run |= dot >> width;
            }
            for (; run && (dots & run) == run; run >>= GLYPH_COLUMNS, height++) {
                dots &= ~run;
            }
            if (width) {
                add_box(text, paint, text->column * PS1_TEXT_CELL_WIDTH + x * DOT_PIXELS,
                        text->row * PS1_TEXT_CELL_HEIGHT + y * DOT_PIXELS, width * DOT_PIXELS,
                        height * DOT_PIXELS);
            }
        }
    }
}

void ps1_text_print(ps1_text *text, const char *string) {
    for (; *string; string++) {
        if (*string == '\n') {
            text->column = 0;
            text->row++;
        } else {
            add_glyph(text, glyph_of(*string));
            text->column++;
        }
    }
}

void ps1_text_number(ps1_text *text, uint32_t value, int decimals, int width) {
    char digits[16];
    char *end = digits + sizeof digits - 1, *first = end;
    *end = '\0';
    for (int place = 0; (value || place <= decimals) && first > digits + 1; place++, value /= 10) {
        if (place && place == decimals) {
            *--first = '.';
        }
        *--first = (char)('0' + value % 10);
    }
    if (width > end - first) {
        text->column = (int16_t)(text->column + width - (end - first));
    }
    ps1_text_print(text, first);
}

void ps1_text_backdrop(const ps1_text *text, int columns, int rows) {
    add_box(text, (gtl_color){.r = 16, .g = 16, .b = 24, .code = RECTANGLE}, -MARGIN, -MARGIN,
            columns * PS1_TEXT_CELL_WIDTH - DOT_PIXELS + 2 * MARGIN,
            rows * PS1_TEXT_CELL_HEIGHT - DOT_PIXELS + 2 * MARGIN);
}
