// Working on several threads.
#include "cli.h"
#include "platform/threads.h"

enum {
    STACK_SIZE = 16 << 20, // For the deepest actions and JSON. Some C libraries give a thread far less.
};

int64_t usual_job_count(void) {
    size_t processors = ofs_processor_count();
    return processors < MAX_JOBS ? (int64_t)processors : MAX_JOBS;
}

void run_jobs(void *(*work)(void *), void *first, size_t stride, size_t count) {
    thread_handle threads[MAX_JOBS];
    size_t started = 1;
    while (started < count && thread_start(&threads[started], STACK_SIZE, work, (char *)first + started * stride)) {
        started++;
    }
    work(first);
    while (--started) {
        thread_join(threads[started]);
    }
}
