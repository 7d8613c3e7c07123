// Threads, locks and conditions. They are POSIX threads, which macOS, MinGW and Emscripten also have.
#ifndef OFS_HARNESS_THREADS_H
#define OFS_HARNESS_THREADS_H

#include <pthread.h>
#include <stdbool.h>

typedef pthread_t thread_handle;
typedef pthread_mutex_t thread_lock;
typedef pthread_cond_t thread_condition;

#define THREAD_LOCK_INIT PTHREAD_MUTEX_INITIALIZER
#define THREAD_CONDITION_INIT PTHREAD_COND_INITIALIZER

// A `stack_size` of 0 is the system's default.
static inline bool thread_start(thread_handle *thread, size_t stack_size, void *(*work)(void *), void *context) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    if (stack_size) {
        pthread_attr_setstacksize(&attributes, stack_size);
    }
    bool started = pthread_create(thread, &attributes, work, context) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static inline void thread_join(thread_handle thread) {
    pthread_join(thread, NULL);
}

static inline void lock_take(thread_lock *lock) {
    pthread_mutex_lock(lock);
}

static inline bool lock_try(thread_lock *lock) {
    return pthread_mutex_trylock(lock) == 0;
}

static inline void lock_release(thread_lock *lock) {
    pthread_mutex_unlock(lock);
}

static inline void lock_destroy(thread_lock *lock) {
    pthread_mutex_destroy(lock);
}

static inline void condition_wait(thread_condition *condition, thread_lock *lock) {
    pthread_cond_wait(condition, lock);
}

static inline void condition_wake_one(thread_condition *condition) {
    pthread_cond_signal(condition);
}

static inline void condition_wake_all(thread_condition *condition) {
    pthread_cond_broadcast(condition);
}

static inline void condition_destroy(thread_condition *condition) {
    pthread_cond_destroy(condition);
}

#endif
