// The queue of logs: a Redis stream, read through a consumer group. An entry is pending from the moment that a worker
// takes it until its verdict is written.
#ifndef OFS_CLI_WORKER_QUEUE_H
#define OFS_CLI_WORKER_QUEUE_H

#include "connection.h"

typedef struct queue_def {
    const char *logs, *verdicts, *dead; // The keys of the streams.
    const char *group, *consumer;
    int64_t claim_after_ms;
    bool deletes; // An entry is deleted when its verdict is written.
} queue_def;

typedef struct queue {
    const queue_def *def;
    connection connection;
} queue;

typedef struct queue_entry {
    redisReply *reply; // Holds the rest. Free it with freeReplyObject().
    const char *id;
    const redisReply *fields;
    int64_t attempt; // 1 for a new entry.
} queue_entry;

// Takes an entry that no worker has had, and waits up to `wait_ms` for one. False if there is none.
bool take_new_entry(queue *queue, int wait_ms, queue_entry *entry);

// Takes an entry that has been pending for too long. False if there is none.
bool claim_entry(queue *queue, queue_entry *entry);

// In one step: adds the verdict and acknowledges the entry, unless that has been done. With a `failure`, it also copies
// the entry to the dead-letter stream. False if another worker was first, or if Redis is away.
bool finish_entry(queue *queue, const queue_entry *entry, const char *verdict, const char *failure);

// Each is -1 if it is not known.
typedef struct backlog {
    long long lag;     // Entries that no worker has taken.
    long long pending; // Entries that are taken and have no verdict.
} backlog;

backlog read_backlog(queue *queue);

// Removes the consumer from the group, unless it has pending entries.
void leave_group(queue *queue);

#endif
