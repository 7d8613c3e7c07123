// One thread's connection to Redis. It connects when first used, and again whenever it is lost.
#ifndef OFS_CLI_WORKER_CONNECTION_H
#define OFS_CLI_WORKER_CONNECTION_H

#include "cli.h"

#include <hiredis.h>
#include <stdatomic.h>

#define USER_VARIABLE "OFFSTAGE_REDIS_USER"
#define PASSWORD_VARIABLE "OFFSTAGE_REDIS_PASSWORD"

typedef struct redis_address {
    const char *host;
    int64_t port;
    const char *socket; // A Unix socket's path, in place of the host and the port; or NULL.
    int64_t database;
    const char *user, *password; // NULL for none.
} redis_address;

// Starts as all zeros but for the first two fields.
typedef struct connection {
    const redis_address *address;
    const atomic_bool *stopping; // Once it is set, an outage is waited out for a few seconds at most.
    redisContext *context;
    unsigned failures; // Since the last reply.
    uint64_t outages;
    bool has_failed; // Redis refused something that trying again cannot help, which has been reported.
} connection;

// Sends a command in the format of redisCommand(), until Redis answers it. A command may so be performed twice.
// Free the reply with freeReplyObject(). It is an error only if that is BUSYGROUP, NOGROUP or a missing key. NULL if
// the connection has failed, or the worker is stopping and Redis is away.
redisReply *ask_redis(connection *connection, const char *format, ...);

void close_connection(connection *connection);

// An item of a list, or NULL if the reply is NULL, no list or too short.
const redisReply *reply_item(const redisReply *reply, size_t index);

// The value after `name` in a list of names and values, or NULL.
const redisReply *reply_field(const redisReply *reply, const char *name);

#endif
