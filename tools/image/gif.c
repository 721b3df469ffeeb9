// GIF, through giflib.
#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/image_loop.h"
#include "image/quantize.h"

// Colours are counted in cells of six bits a channel, the most that the quantiser's distances hold.
enum { CELL_COUNT = 1 << 18 };

typedef struct tally {
    uint64_t count, sum[3];
} tally;

typedef struct gif_palette {
    GifColorType colors[PALETTE_MAX_COLORS];
    uint8_t index_of_cell[CELL_COUNT];
} gif_palette;

static int cell_of(rgba color) {
    return color.r >> 2 << 12 | color.g >> 2 << 6 | color.b >> 2;
}

static color_point point_of(int cell) {
    return (color_point){{(int16_t)(cell >> 12), (int16_t)(cell >> 6 & 63), (int16_t)(cell & 63)}};
}

static void add_tally(tally *total, tally more) {
    total->count += more.count;
    for (int i = 0; i < 3; i++) {
        total->sum[i] += more.sum[i];
    }
}

static tally *count_cells(const image_loop *loop) {
    tally *cells = ALLOCATE(tally, CELL_COUNT);
    for (ptrdiff_t i = 0; i < arrlen(loop->frames); i++) {
        const image *frame = &loop->frames[i];
        for (int j = 0; j < frame->width * frame->height; j++) {
            rgba pixel = frame->pixels[j];
            add_tally(&cells[cell_of(pixel)], (tally){1, {pixel.r, pixel.g, pixel.b}});
        }
    }
    return cells;
}

static GifByteType mean_of(const tally *total, int channel) {
    uint64_t count = total->count;
    return (GifByteType)(count ? (total->sum[channel] + count / 2) / count : 0);
}

// Each entry is the mean of its pixels, so a picture of few colours keeps all eight bits of them.
static gif_palette *choose_palette(const image_loop *loop) {
    tally *cells = count_cells(loop);
    color_sample *samples = NULL;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        // The square root leaves some entries for small things, such as highlights.
        if (cells[cell].count) {
            arrput(samples, ((color_sample){point_of(cell), sqrtf((float)cells[cell].count)}));
        }
    }
    point_palette points = quantize(samples, (int)arrlen(samples), PALETTE_MAX_COLORS);
    gif_palette *palette = ALLOCATE(gif_palette, 1);
    tally entries[PALETTE_MAX_COLORS] = {0};
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        if (cells[cell].count) {
            palette->index_of_cell[cell] = (uint8_t)palette_nearest(&points, point_of(cell));
            add_tally(&entries[palette->index_of_cell[cell]], cells[cell]);
        }
    }
    for (int i = 0; i < PALETTE_MAX_COLORS; i++) {
        palette->colors[i] = (GifColorType){mean_of(&entries[i], 0), mean_of(&entries[i], 1),
                                            mean_of(&entries[i], 2)};
    }
    arrfree(samples);
    free(cells);
    return palette;
}

static int append(GifFileType *gif, const GifByteType *data, int size) {
    uint8_t **file = gif->UserData;
    memcpy(arraddnptr(*file, (size_t)size), data, (size_t)size);
    return size;
}

static bool put_start(GifFileType *gif, const image *first, gif_palette *palette) {
    static const char looping[] = "NETSCAPE2.0";
    static const GifByteType for_ever[] = {1, 0, 0};
    ColorMapObject colors = {
        .ColorCount = PALETTE_MAX_COLORS, .BitsPerPixel = 8, .Colors = palette->colors};
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, first->width, first->height, 8, 0, &colors) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, sizeof looping - 1, looping) &&
           EGifPutExtensionBlock(gif, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(gif);
}

static bool put_frame(GifFileType *gif, const image *frame, int delay, const gif_palette *palette) {
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = delay,
                                    .TransparentColor = NO_TRANSPARENT_COLOR};
    GifByteType block[4];
    int block_size = (int)EGifGCBToExtension(&control, block), count = frame->width * frame->height;
    GifPixelType *indices = ALLOCATE(GifPixelType, count);
    for (int i = 0; i < count; i++) {
        indices[i] = palette->index_of_cell[cell_of(frame->pixels[i])];
    }
    bool put = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, block_size, block) &&
               EGifPutImageDesc(gif, 0, 0, frame->width, frame->height, false, NULL) &&
               EGifPutLine(gif, indices, count);
    free(indices);
    return put;
}

bool image_loop_write_gif(const image_loop *loop, const char *path, report *log) {
    gif_palette *palette = choose_palette(loop);
    uint8_t *file = NULL; // array
    GifFileType *gif = EGifOpen(&file, append, NULL);
    bool encoded = gif && put_start(gif, &loop->frames[0], palette);
    for (ptrdiff_t i = 0; encoded && i < arrlen(loop->frames); i++) {
        encoded = put_frame(gif, &loop->frames[i], loop->delay, palette);
    }
    encoded = EGifCloseFile(gif, NULL) && encoded;
    bool written = encoded ? file_write(path, file, arrlenu(file), log)
                           : report_error(log, "%s: cannot encode the GIF", path);
    arrfree(file);
    free(palette);
    return written;
}
