// Every call that the tools make to the operating system, so that a port has one file to change.
// A call that fails leaves its cause in errno.
#ifndef TOOLS_BASE_SYSTEM_H
#define TOOLS_BASE_SYSTEM_H

#include <stdbool.h>

#include "base/memory.h"

typedef enum file_kind { FILE_ABSENT, FILE_PLAIN, FILE_FOLDER, FILE_DEVICE } file_kind;

// All zero for a file that is absent.
typedef struct file_facts {
    file_kind kind; // a pipe counts as a device
    uint64_t volume, number, size;
    int64_t changed_at; // moves even where a copy keeps the modification time
} file_facts;

// Follows links.
file_facts system_file_facts(const char *path);

// The `changed_at` of a file written now.
int64_t system_file_time(void);

// Also by a link that leads nowhere.
bool system_name_is_taken(const char *path);

bool system_may_read(const char *path);
bool system_may_write(const char *path);

// As fopen, rename and remove. A rename replaces what is there.
FILE *system_open(const char *path, const char *mode);
bool system_rename(const char *from, const char *to);
void system_remove(const char *path);

// Waits until what was written is on the disk.
bool system_sync(FILE *file);

bool system_copy_permissions(const char *from, const char *to);

// What a symbolic link says, and the absolute path with every link resolved. Each is null after a
// failure, and released with free().
char *system_link_target(const char *path);
char *system_real_path(const char *path);

// A sorted array of the names in a folder. Released with texts_free().
char **system_folder_names(const char *folder);

bool system_random(uint64_t *out);
bool system_errors_go_to_a_terminal(void);

// Processor time of this thread, and of the isolated jobs that have ended.
double system_busy_seconds(void);

// A broken pipe or a file size limit then fails a write, where it would end the program unheard.
void system_report_failed_writes(void);

// Between these, Ctrl-C and other requests to end the program wait.
void system_hold_interrupts(void);
void system_release_interrupts(void);

// For a library that has taken over those requests: a read under way then goes on.
void system_resume_calls_after_interrupts(void);

typedef struct system_thread system_thread;

// Null after a failure. Joining also releases it.
system_thread *system_thread_start(void *(*run)(void *argument), void *argument);
void system_thread_join(system_thread *thread);

int system_core_count(void);

typedef struct isolated_job {
    void (*run)(void *context, FILE *out);
    void *context;
    int gibibytes, seconds; // the most memory and processor time that it may take
} isolated_job;

typedef enum job_outcome {
    JOB_DONE,
    JOB_NOT_STARTED,
    JOB_FAILED, // as when memory runs out
    JOB_CRASHED,
    JOB_OUT_OF_TIME,
} job_outcome;

// Runs it in a process of its own, which can crash without harm. `out` gets what it wrote, and is
// released whatever the outcome.
job_outcome system_run_isolated(isolated_job job, bytes *out);

#endif
