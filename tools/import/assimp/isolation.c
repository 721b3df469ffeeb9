// On a damaged file assimp may abort, overrun its stack, loop or take all memory, and it keeps its
// log in globals. So it runs in a child process, which sends the model back.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "import/assimp/conversion.h"

enum { MAX_GIBIBYTES = 4, MAX_SECONDS = 60 };

static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    getrlimit((__rlimit_resource_t)resource, &limit);
    limit.rlim_cur = most < limit.rlim_cur ? most : limit.rlim_cur;
    setrlimit((__rlimit_resource_t)resource, &limit);
}

// The memory is on top of what the parent has mapped, which a graphics driver can make vast.
static void limit_resources(void) {
    FILE *usage = fopen("/proc/self/statm", "r");
    rlim_t pages;
    if (usage && fscanf(usage, "%lu", &pages) == 1) {
        lower_limit(RLIMIT_AS, pages * (rlim_t)getpagesize() + ((rlim_t)MAX_GIBIBYTES << 30));
    }
    if (usage) {
        fclose(usage);
    }
    lower_limit(RLIMIT_CPU, MAX_SECONDS);
}

static void leave_at_once(void) {
    _exit(EXIT_FAILURE);
}

// No message, core file, signal handler or exit handler.
static void prepare_to_die_quietly(void) {
    static const int faults[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGXCPU};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        signal(faults[i], SIG_DFL);
    }
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    prctl(PR_SET_DUMPABLE, 0);
    atexit(leave_at_once);
}

static _Noreturn void run_child(model_file *file, int output) {
    limit_resources();
    prepare_to_die_quietly();
    channel link = {.pipe = fdopen(output, "wb")};
    report log = {0};
    file->into->log = &log;
    parsed_model parsed = {0};
    convert_model(file, &parsed);
    parsed_model_transfer(&link, log.error ? &(parsed_model){0} : &parsed, &log);
    _exit(fclose(link.pipe) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

static bool report_death(const model_file *file, int status) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
        return model_file_check_limit(file, SIZE_MAX, MAX_SECONDS, "seconds to read a model");
    }
    return model_file_refuse(file, 0, "the model is damaged or of a rare kind (reading it %s)",
                             WIFSIGNALED(status) ? "crashed" : "failed or ran out of memory");
}

bool parse_model(model_file *file, parsed_model *out) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return model_file_refuse(file, 0, "cannot start reading: %s", strerror(errno));
    }
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        run_child(file, ends[1]);
    } else if (child < 0) {
        model_file_refuse(file, 0, "cannot start reading: %s", strerror(errno));
    }
    close(ends[1]);
    channel link = {.pipe = fdopen(ends[0], "rb"), .receives = true};
    report log = {0};
    parsed_model_transfer(&link, out, &log);
    fclose(link.pipe);
    int status = 0;
    if (child > 0) {
        TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    }
    if (link.broken) {
        report_free(&log);
        return report_death(file, status);
    }
    bool parsed = !log.error;
    report_take(file->into->log, &log);
    return parsed;
}
