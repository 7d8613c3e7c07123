#include "assets/workers.h"

#include "platform/threads.h"

#include <stdlib.h>

struct job {
    job *next;
    bool started; // Only the cache's thread looks at it.
    bool done;    // From here on `picture` is constant.
    bool dropped; // The worker that has it, or takes it next, frees it.
    picture picture;
    char path[];
};

struct workers {
    const file_source *source;
    thread_handle threads[OFS_MAX_TEXTURE_WORKERS];
    uint32_t thread_count, most_threads;

    thread_lock lock; // Guards what follows, and the `next`, `done` and `dropped` of a job that is started.
    thread_condition job_queued, job_done;
    job *first, *last;
    size_t unfinished;
    bool closing;
};

workers *ofs_workers_create(const file_source *source, uint32_t most_threads) {
    workers *self = malloc(sizeof *self);
    if (self) {
        *self = (workers){.source = source,
                          .most_threads = most_threads,
                          .lock = THREAD_LOCK_INIT,
                          .job_queued = THREAD_CONDITION_INIT,
                          .job_done = THREAD_CONDITION_INIT};
    }
    return self;
}

void ofs_workers_destroy(workers *self) {
    if (!self) {
        return;
    }
    lock_take(&self->lock);
    self->closing = true;
    condition_wake_all(&self->job_queued);
    lock_release(&self->lock);
    for (uint32_t i = 0; i < self->thread_count; i++) {
        thread_join(self->threads[i]);
    }
    condition_destroy(&self->job_done);
    condition_destroy(&self->job_queued);
    lock_destroy(&self->lock);
    free(self);
}

// Call it with the lock held. It releases the lock while it reads.
static void do_first_job(workers *self) {
    job *job = self->first;
    self->first = job->next;
    if (!job->dropped) {
        lock_release(&self->lock);
        job->picture = ofs_read_picture(self->source, job->path);
        lock_take(&self->lock);
    }
    self->unfinished--;
    job->done = true;
    if (job->dropped) {
        free(job);
    }
    condition_wake_one(&self->job_done);
}

static void *work(void *context) {
    workers *self = context;
    lock_take(&self->lock);
    while (self->first || !self->closing) {
        if (self->first) {
            do_first_job(self);
        } else {
            condition_wait(&self->job_queued, &self->lock);
        }
    }
    lock_release(&self->lock);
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
    lock_take(&self->lock);
    if (job->started || job->done) {
        lock_release(&self->lock);
        return;
    }
    if (self->unfinished >= self->thread_count && self->thread_count < self->most_threads &&
        thread_start(&self->threads[self->thread_count], 0, work, self)) {
        self->thread_count++;
    }
    if (self->thread_count) {
        job->started = true;
        *(self->first ? &self->last->next : &self->first) = job;
        self->last = job;
        self->unfinished++;
        condition_wake_one(&self->job_queued);
    }
    lock_release(&self->lock);
}

const picture *ofs_job_finish(workers *self, job *job) {
    if (job->started) {
        lock_take(&self->lock);
        while (!job->done) {
            condition_wait(&self->job_done, &self->lock);
        }
        lock_release(&self->lock);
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
    lock_take(&self->lock);
    job->dropped = true;
    if (job->done || !job->started) {
        free(job);
    }
    lock_release(&self->lock);
}
