// Preloaded into the command. While an output is under its temporary name, it sends the signal
// numbered by SIGNAL_IN_WRITE to the command.
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

// From a thread that blocks nothing, as Mesa's and Embree's may.
static void *send_signal(void *number) {
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
    raise((int)strtol(number, NULL, 10));
    return NULL;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's name is reserved
int fdatasync(int file) {
    pthread_t thread;
    pthread_create(&thread, NULL, send_signal, getenv("SIGNAL_IN_WRITE"));
    pthread_join(thread, NULL);
    return fsync(file);
}
