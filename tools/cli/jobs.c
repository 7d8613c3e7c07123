// Working on several threads.
#include "cli.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

enum {
    STACK_SIZE = 16 << 20, // For the deepest actions and JSON. Some C libraries give a thread far less.
};

int64_t usual_job_count(void) {
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    return processors < 1 ? 1 : processors < MAX_JOBS ? processors : MAX_JOBS;
}

void run_jobs(void *(*work)(void *), void *first, size_t stride, size_t count) {
    pthread_t threads[MAX_JOBS];
    size_t started = 1;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_SIZE);
        while (started < count &&
               pthread_create(&threads[started], &attributes, work, (char *)first + started * stride) == 0) {
            started++;
        }
        pthread_attr_destroy(&attributes);
    }
    work(first);
    while (--started) {
        pthread_join(threads[started], NULL);
    }
}

double seconds_now(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
