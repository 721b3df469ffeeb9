#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/printable.h"

enum { MESSAGE_BYTES = 8192 };

#define FORMAT_MESSAGE(message, format)                                                            \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(message, sizeof(message), format, arguments);                                    \
        va_end(arguments);                                                                         \
    } while (0)

void report_set_error(report *log, const char *format, ...) {
    char message[MESSAGE_BYTES];
    FORMAT_MESSAGE(message, format);
    if (!log->error) {
        log->error = format_text("%s", message);
    }
}

void report_context(report *log, const char *format, ...) {
    char context[MESSAGE_BYTES];
    FORMAT_MESSAGE(context, format);
    char *cause = log->error;
    if (cause) {
        log->error = format_text("%s: %s", context, cause);
        free(cause);
    }
}

void report_advice(report *log, const char *advice) {
    char *cause = log->error;
    log->error = format_text("%s; %s", cause, advice);
    free(cause);
}

void report_warning(report *log, const char *format, ...) {
    char message[MESSAGE_BYTES];
    FORMAT_MESSAGE(message, format);
    for (ptrdiff_t i = 0; i < arrlen(log->warnings); i++) {
        if (strcmp(log->warnings[i], message) == 0) {
            return;
        }
    }
    arrput(log->warnings, format_text("%s", message));
}

void report_take(report *log, report *other) {
    for (ptrdiff_t i = 0; i < arrlen(other->warnings); i++) {
        report_warning(log, "%s", other->warnings[i]);
    }
    if (other->error) {
        report_set_error(log, "%s", other->error);
    }
    report_free(other);
}

void report_print_line(const char *kind, const char *message) {
    char *shown = printable(message);
    fprintf(stderr, "gtelight: %s%s\n", kind, shown);
    free(shown);
}

void report_print(const report *log) {
    for (ptrdiff_t i = 0; i < arrlen(log->warnings); i++) {
        report_print_line("warning: ", log->warnings[i]);
    }
    if (log->error) {
        report_print_line("", log->error);
    }
}

void report_free(report *log) {
    for (ptrdiff_t i = 0; i < arrlen(log->warnings); i++) {
        free(log->warnings[i]);
    }
    arrfree(log->warnings);
    free(log->error);
    *log = (report){0};
}
