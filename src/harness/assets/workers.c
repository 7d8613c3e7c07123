#include "assets/workers.h"

#include <pthread.h>
#include <stdlib.h>

struct job {
    job *next;
    bool started; // Only the cache's thread looks at it.
    bool done;    // From here on `picture` is constant.
    bool dropped; // The thread that comes to it, or is at it, frees it.
    picture picture;
    char path[];
};

struct workers {
    const file_source *source;
    pthread_t threads[OFS_MAX_TEXTURE_WORKERS];
    uint32_t thread_count, most_threads;

    pthread_mutex_t lock; // Guards what follows, and the `next`, `done` and `dropped` of a job that is started.
    pthread_cond_t job_queued, job_done;
    job *first, *last;
    size_t unfinished;
    bool closing;
};

workers *ofs_workers_create(const file_source *source, uint32_t most_threads) {
    workers *self = malloc(sizeof *self);
    if (self) {
        *self = (workers){.source = source,
                          .most_threads = most_threads,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .job_queued = PTHREAD_COND_INITIALIZER,
                          .job_done = PTHREAD_COND_INITIALIZER};
    }
    return self;
}

void ofs_workers_destroy(workers *self) {
    if (!self) {
        return;
    }
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_cond_broadcast(&self->job_queued);
    pthread_mutex_unlock(&self->lock);
    for (uint32_t i = 0; i < self->thread_count; i++) {
        pthread_join(self->threads[i], NULL);
    }
    pthread_cond_destroy(&self->job_done);
    pthread_cond_destroy(&self->job_queued);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

// With the lock held, which it gives up while it reads.
static void do_first_job(workers *self) {
    job *job = self->first;
    self->first = job->next;
    if (!job->dropped) {
        pthread_mutex_unlock(&self->lock);
        job->picture = ofs_read_picture(self->source, job->path);
        pthread_mutex_lock(&self->lock);
    }
    self->unfinished--;
    job->done = true;
    if (job->dropped) {
        free(job);
    }
    pthread_cond_signal(&self->job_done);
}

static void *work(void *context) {
    workers *self = context;
    pthread_mutex_lock(&self->lock);
    while (self->first || !self->closing) {
        if (self->first) {
            do_first_job(self);
        } else {
            pthread_cond_wait(&self->job_queued, &self->lock);
        }
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

job *ofs_job_create(const char *path) {
    size_t size = strlen(path) + 1;
    job *self = calloc(1, sizeof *self + size);
    if (self) {
        memcpy(self->path, path, size);
    }
    return self;
}

void ofs_job_start(workers *self, job *job) {
    pthread_mutex_lock(&self->lock);
    if (job->started || job->done) {
        pthread_mutex_unlock(&self->lock);
        return;
    }
    if (self->unfinished >= self->thread_count && self->thread_count < self->most_threads &&
        pthread_create(&self->threads[self->thread_count], NULL, work, self) == 0) {
        self->thread_count++;
    }
    if (self->thread_count) {
        job->started = true;
        *(self->first ? &self->last->next : &self->first) = job;
        self->last = job;
        self->unfinished++;
        pthread_cond_signal(&self->job_queued);
    }
    pthread_mutex_unlock(&self->lock);
}

const picture *ofs_job_finish(workers *self, job *job) {
    if (job->started) {
        pthread_mutex_lock(&self->lock);
        while (!job->done) {
            pthread_cond_wait(&self->job_done, &self->lock);
        }
        pthread_mutex_unlock(&self->lock);
    } else if (!job->done) {
        job->picture = ofs_read_picture(self->source, job->path);
        job->done = true;
    }
    return &job->picture;
}

void ofs_job_drop(workers *self, job *job) {
    if (!job) {
        return;
    }
    pthread_mutex_lock(&self->lock);
    job->dropped = true;
    if (job->done || !job->started) {
        free(job);
    }
    pthread_mutex_unlock(&self->lock);
}
