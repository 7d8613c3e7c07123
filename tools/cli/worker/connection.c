#include "connection.h"

#include <stdarg.h>
#include <string.h>
#include <time.h>

enum {
    CONNECT_SECONDS = 5,
    REPLY_SECONDS = 20,
    FIRST_PAUSE_MS = 25,
    MAX_DOUBLINGS = 6,
    TRIES_WHILE_STOPPING = 3,
    CAUSE_SIZE = 300,
};

const redisReply *reply_item(const redisReply *reply, size_t index) {
    return reply && reply->type == REDIS_REPLY_ARRAY && index < reply->elements ? reply->element[index] : NULL;
}

const redisReply *reply_field(const redisReply *reply, const char *name) {
    for (size_t i = 0; reply_item(reply, i + 1); i += 2) {
        const redisReply *key = reply->element[i];
        if (key->type == REDIS_REPLY_STRING && key->len == strlen(name) && strcmp(key->str, name) == 0) {
            return reply->element[i + 1];
        }
    }
    return NULL;
}

void close_connection(connection *connection) {
    redisFree(connection->context);
    connection->context = NULL;
}

// Anywhere in the text, because Redis 6 puts words of its own before the error of a script.
static bool mentions(const char *error, const char *const *words) {
    while (*words && !strstr(error, *words)) {
        words++;
    }
    return *words != NULL;
}

static bool is_for_the_caller(const char *error) {
    return mentions(error, (const char *const[]){"BUSYGROUP", "NOGROUP", "ERR no such key", NULL});
}

static bool may_pass(const char *error) {
    return mentions(error, (const char *const[]){"LOADING ", "BUSY ", "OOM ", "MISCONF ", "READONLY ", "MASTERDOWN ",
                                                 "NOREPLICAS ", "TRYAGAIN ", "CLUSTERDOWN ", "UNBLOCKED ",
                                                 "max number of clients", NULL});
}

// Passes on a reply that answers the command. Otherwise it frees the reply, writes the cause and returns NULL.
static redisReply *check_reply(connection *connection, redisReply *reply, char *cause) {
    if (reply && (reply->type != REDIS_REPLY_ERROR || is_for_the_caller(reply->str))) {
        return reply;
    }
    (void)snprintf(cause, CAUSE_SIZE, "%s", reply ? reply->str : connection->context->errstr);
    connection->has_failed = reply ? !may_pass(reply->str) : connection->context->err == REDIS_ERR_PROTOCOL;
    if (reply && strncmp(reply->str, "NOAUTH", 6) == 0) {
        (void)snprintf(cause, CAUSE_SIZE, "it needs a password; put that in " PASSWORD_VARIABLE);
    }
    freeReplyObject(reply);
    return NULL;
}

static bool succeeds(connection *connection, redisReply *reply, char *cause) {
    reply = check_reply(connection, reply, cause);
    bool answered = reply != NULL;
    freeReplyObject(reply);
    return answered;
}

static bool log_in(connection *connection, char *cause) {
    const redis_address *address = connection->address;
    if (!address->password) {
        return true;
    }
    redisReply *reply = address->user
                            ? redisCommand(connection->context, "AUTH %s %s", address->user, address->password)
                            : redisCommand(connection->context, "AUTH %s", address->password);
    if (succeeds(connection, reply, cause)) {
        return true;
    }
    // Redis's own words are not shown, because they can quote the command.
    (void)snprintf(cause, CAUSE_SIZE, "%s",
                   connection->has_failed ? "it refused the password in " PASSWORD_VARIABLE : "cannot log in yet");
    return false;
}

static bool open_connection(connection *connection, char *cause) {
    const redis_address *address = connection->address;
    const struct timeval limit = {.tv_sec = CONNECT_SECONDS};
    redisContext *context = address->socket ? redisConnectUnixWithTimeout(address->socket, limit)
                                            : redisConnectWithTimeout(address->host, (int)address->port, limit);
    connection->context = context;
    if (!context || context->err || redisSetTimeout(context, (struct timeval){.tv_sec = REPLY_SECONDS}) != REDIS_OK) {
        (void)snprintf(cause, CAUSE_SIZE, "%s", context ? context->errstr : ofs_status_text(OFS_ERROR_MEMORY));
        return false;
    }
    return log_in(connection, cause) &&
           (!address->database ||
            succeeds(connection, redisCommand(context, "SELECT %d", (int)address->database), cause));
}

static void report(const connection *connection, const char *cause, const char *sequel) {
    const redis_address *address = connection->address;
    if (address->socket) {
        complain("Redis at %s: %s%s", address->socket, cause, sequel);
    } else {
        complain("Redis at %s:%d: %s%s", address->host, (int)address->port, cause, sequel);
    }
}

static void pause_before_retry(connection *connection, const char *cause) {
    if (!connection->failures) {
        connection->outages++;
        report(connection, cause, "; trying again");
    }
    long pause = (long)FIRST_PAUSE_MS << (connection->failures < MAX_DOUBLINGS ? connection->failures : MAX_DOUBLINGS);
    connection->failures++;
    ofs_sleep((double)pause / 1000);
}

redisReply *ask_redis(connection *connection, const char *format, ...) {
    unsigned last_tries = 0;
    while (!connection->has_failed) {
        char cause[CAUSE_SIZE];
        redisReply *reply = NULL;
        if (connection->context || open_connection(connection, cause)) {
            va_list values;
            va_start(values, format);
            reply = check_reply(connection, redisvCommand(connection->context, format, values), cause);
            va_end(values);
        }
        if (reply) {
            if (connection->failures) {
                report(connection, "it answers again", "");
            }
            connection->failures = 0;
            return reply;
        }
        close_connection(connection);
        if (connection->has_failed) {
            report(connection, cause, "");
        } else if (*connection->stopping && ++last_tries == TRIES_WHILE_STOPPING) {
            break;
        } else {
            pause_before_retry(connection, cause);
        }
    }
    return NULL;
}
