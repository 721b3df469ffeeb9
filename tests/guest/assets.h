// The game's files, made as its artists would make them: with the gtelight command.
#ifndef TESTS_GUEST_ASSETS_H
#define TESTS_GUEST_ASSETS_H

#include "guest/game.h"

enum { METRE = 256 }; // so a metre is 64 pixels at a depth of 4 metres

// In metres, Y up, facing +Z.
typedef struct card {
    double left, bottom, right, top, z;
    const char *color; // as "1 0 0", or else it shows the image
    const char *image;
    double repeats; // 1 if zero
} card;

// The 15-bit colour of the texel at (x, y). Zero is a hole.
typedef uint16_t painter(int x, int y);

// Each writes a file in the scratch folder, and returns its path.
const char *write_image(const char *name, int size, painter *paint);
const char *write_card(const char *name, card shape);

// Returns the command's exit status, and on success fills in `file`.
int try_export(const char *input, const char *extension, const char *options, game_file *file);

void export_pack(const char *input, const char *options, game_file *file);
void export_tim(const char *input, const char *options, game_file *file);

#endif
