#include "queue.h"

#include <string.h>

// Redis runs a script as one step, and stores it as one in its append-only file. It does not undo a script that fails,
// so the keys are checked before anything is written.
static const char finish_script[] =
    "local logs, verdicts, dead = unpack(KEYS)\n"
    "local group, entry, verdict, failure, deletes = unpack(ARGV)\n"
    "if #redis.call('XPENDING', logs, group, entry, entry, 1) == 0 then return 0 end\n"
    "redis.call('XLEN', verdicts)\n"
    "if failure ~= '' then\n"
    "  local found = redis.call('XRANGE', logs, entry, entry)[1]\n"
    "  local fields = found and found[2] or {}\n"
    "  redis.call('XADD', dead, '*', 'entry', entry, 'cause', failure, unpack(fields, 1, math.min(#fields, 200)))\n"
    "end\n"
    "redis.call('XADD', verdicts, '*', 'entry', entry, 'verdict', verdict)\n"
    "redis.call('XACK', logs, group, entry)\n"
    "if deletes == '1' then redis.call('XDEL', logs, entry) end\n"
    "return 1";

// Deleting a consumer would drop its pending entries.
static const char leave_script[] = "if #redis.call('XPENDING', KEYS[1], ARGV[1], '-', '+', 1, ARGV[2]) == 0 then\n"
                                   "  redis.call('XGROUP', 'DELCONSUMER', KEYS[1], ARGV[1], ARGV[2])\n"
                                   "end";

// Takes over the reply, in which `found` is an id and its fields, or NULL.
static bool fill_entry(queue_entry *entry, redisReply *reply, const redisReply *found, int64_t attempt) {
    const redisReply *id = reply_item(found, 0);
    if (!id || id->type != REDIS_REPLY_STRING) {
        freeReplyObject(reply);
        return false;
    }
    *entry = (queue_entry){reply, id->str, reply_item(found, 1), attempt};
    return true;
}

static redisReply *read_group(queue *queue, int wait_ms) {
    const queue_def *def = queue->def;
    return ask_redis(&queue->connection, "XREADGROUP GROUP %s %s COUNT 1 BLOCK %d STREAMS %s >", def->group,
                     def->consumer, wait_ms, def->logs);
}

bool take_new_entry(queue *queue, int wait_ms, queue_entry *entry) {
    redisReply *reply = read_group(queue, wait_ms);
    if (reply && reply->type == REDIS_REPLY_ERROR) {
        freeReplyObject(reply);
        // The group starts at the first entry, so logs that came before any worker are judged too.
        freeReplyObject(
            ask_redis(&queue->connection, "XGROUP CREATE %s %s 0 MKSTREAM", queue->def->logs, queue->def->group));
        reply = read_group(queue, wait_ms);
    }
    const redisReply *entries = reply_item(reply_item(reply, 0), 1);
    return fill_entry(entry, reply, reply_item(entries, 0), 1);
}

bool claim_entry(queue *queue, queue_entry *entry) {
    const queue_def *def = queue->def;
    const long long idle = def->claim_after_ms;
    redisReply *pending = ask_redis(&queue->connection, "XPENDING %s %s IDLE %lld - + 1", def->logs, def->group, idle);
    const redisReply *id = reply_item(reply_item(pending, 0), 0);
    const redisReply *deliveries = reply_item(reply_item(pending, 0), 3);
    bool claimed = false;
    if (id && deliveries) {
        redisReply *reply = ask_redis(&queue->connection, "XCLAIM %s %s %s %lld %s", def->logs, def->group,
                                      def->consumer, idle, id->str);
        const redisReply *found = reply_item(reply, 0);
        if (found && found->type == REDIS_REPLY_NIL) { // Redis 6 leaves a deleted entry pending.
            freeReplyObject(ask_redis(&queue->connection, "XACK %s %s %s", def->logs, def->group, id->str));
        }
        claimed = fill_entry(entry, reply, found, deliveries->integer + 1);
    }
    freeReplyObject(pending);
    return claimed;
}

bool finish_entry(queue *queue, const queue_entry *entry, const char *verdict, const char *failure) {
    const queue_def *def = queue->def;
    redisReply *reply = ask_redis(&queue->connection, "EVAL %s 3 %s %s %s %s %s %b %s %d", finish_script, def->logs,
                                  def->verdicts, def->dead, def->group, entry->id, verdict, strcspn(verdict, "\n"),
                                  failure ? failure : "", def->deletes);
    bool written = reply && reply->type == REDIS_REPLY_INTEGER && reply->integer == 1;
    freeReplyObject(reply);
    return written;
}

static long long count_in(const redisReply *group, const char *name) {
    const redisReply *value = reply_field(group, name);
    return value && value->type == REDIS_REPLY_INTEGER ? value->integer : -1;
}

backlog read_backlog(queue *queue) {
    backlog backlog = {-1, -1};
    redisReply *groups = ask_redis(&queue->connection, "XINFO GROUPS %s", queue->def->logs);
    const redisReply *group = NULL;
    for (size_t i = 0; (group = reply_item(groups, i)); i++) {
        const redisReply *name = reply_field(group, "name");
        if (name && name->str && strcmp(name->str, queue->def->group) == 0) {
            backlog = (struct backlog){count_in(group, "lag"), count_in(group, "pending")};
        }
    }
    freeReplyObject(groups);
    return backlog;
}

void leave_group(queue *queue) {
    const queue_def *def = queue->def;
    freeReplyObject(
        ask_redis(&queue->connection, "EVAL %s 1 %s %s %s", leave_script, def->logs, def->group, def->consumer));
}
