// Threads that read pictures, in the order in which they were asked for. All that threads share is in workers.c.
#ifndef OFS_HARNESS_WORKERS_H
#define OFS_HARNESS_WORKERS_H

#include "assets/picture.h"

typedef struct workers workers;
typedef struct job job;

// Starts no thread yet. `source` must outlast them. NULL if memory has run out.
workers *ofs_workers_create(const file_source *source, uint32_t most_threads);

// Every job must have been dropped.
void ofs_workers_destroy(workers *self);

// A job that has not been started. NULL if memory has run out.
job *ofs_job_create(const char *path);

// Queues the job for a thread. It does nothing if the job has been started, or if there are no threads.
void ofs_job_start(workers *self, job *job);

// Waits for the picture, or reads it on this thread if no other will. It lasts until the job is dropped.
const picture *ofs_job_finish(workers *self, job *job);

// Does not wait. NULL is fine.
void ofs_job_drop(workers *self, job *job);

#endif
