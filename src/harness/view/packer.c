// The text comes from Offstage's own writer: it is valid JSON with no spaces, and a tick's line starts with its number.
// So the packer only finds where each value ends, and copies names with their quotes and escapes.
#include "view/packer.h"

#include "platform/platform.h"

#include <stdlib.h>

typedef struct member {
    const char *key, *value, *end; // The key has its quotes, and a colon stands between it and the value.
} member;

static const char *end_of_value(const char *at) {
    size_t depth = 0;
    for (; depth || (*at != ',' && *at != ':' && *at != '}'); at++) {
        if (*at == '"') {
            for (at++; *at != '"'; at++) {
                at += *at == '\\';
            }
        }
        depth += *at == '[' || *at == '{';
        depth -= *at == ']' || *at == '}';
    }
    return at;
}

// Start with `end` at the object's opening brace. False after the last member.
static bool next_member(member *member) {
    if (member->end[0] == '}' || member->end[1] == '}') {
        return false;
    }
    member->key = member->end + 1;
    member->value = end_of_value(member->key) + 1;
    member->end = end_of_value(member->value);
    return true;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void add_key(text *text, const member *member) {
    text_add_bytes(text, member->key, (size_t)(member->value - 1 - member->key));
}

// `field` is NULL for the column that says whether the node exists. NULL when memory runs out.
static packed_column *column_of(packer *packer, const member *node, const member *field) {
    text_clear(&packer->key);
    add_key(&packer->key, node);
    text_add(&packer->key, field ? "," : ",null");
    if (field) {
        add_key(&packer->key, field);
    }
    const char *key = ofs_text_string(&packer->key);
    const size_t number = packer->key.failed ? NOT_FOUND : ofs_share_name(&packer->keys, key, &packer->fault);
    if (number == NOT_FOUND ||
        (number == packer->columns.count && !VECTOR_ADD(packer->columns, (packed_column){.is_present = false}))) {
        return NULL;
    }
    return &packer->columns.items[number];
}

static bool take_node(packer *packer, uint64_t tick, const member *node) {
    const bool is_present = *node->value == '{';
    packed_column *presence = column_of(packer, node, NULL);
    if (!presence) {
        return false;
    }
    if (presence->is_present != is_present) {
        const char *flag = is_present ? "true" : "false";
        presence->is_present = is_present;
        if (!ofs_column_add(&presence->column, tick, flag, strlen(flag))) {
            return false;
        }
    }
    for (member field = {.end = node->value}; is_present && next_member(&field);) {
        packed_column *packed = column_of(packer, node, &field);
        if (!packed || !ofs_column_add(&packed->column, tick, field.value, (size_t)(field.end - field.value))) {
            return false;
        }
    }
    return true;
}

static bool take_nodes(packer *packer, uint64_t tick, const char *object) {
    for (member node = {.end = object}; next_member(&node);) {
        if (!take_node(packer, tick, &node)) {
            return false;
        }
    }
    return true;
}

static bool take_line(packer *packer, const char *line) {
    static const char tick_start[] = "{\"tick\":";
    const bool is_tick = starts_with(line, tick_start);
    text *lines = &packer->lines;
    text_add_bytes(lines, ",", lines->count > 0);
    for (member part = {.end = line}; next_member(&part);) {
        packer->has_hashes |= starts_with(part.key, "\"hash\":");
        if (!is_tick || !starts_with(part.key, "\"nodes\":")) {
            text_add_bytes(lines, part.key - 1, (size_t)(part.end - part.key) + 1); // With its brace or comma.
        } else if (!take_nodes(packer, strtoull(line + strlen(tick_start), NULL, 10), part.value)) {
            return false;
        }
    }
    text_add(lines, "}");
    return !lines->failed;
}

bool ofs_packer_take(const char *bytes, size_t size, void *context) {
    packer *packer = context;
    packer->bytes_taken += size;
    const saved_locale previous = ofs_enter_c_locale();
    bool enough = true;
    while (size && enough) {
        const char *line_end = memchr(bytes, '\n', size);
        const size_t taken = line_end ? (size_t)(line_end - bytes) + 1 : size;
        text_add_bytes(&packer->unread, bytes, taken);
        enough = !packer->unread.failed && (!line_end || take_line(packer, packer->unread.items));
        packer->unread.count = line_end ? 0 : packer->unread.count;
        bytes += taken;
        size -= taken;
    }
    ofs_leave_c_locale(previous);
    return enough || ofs_fault_of_memory(&packer->fault);
}

void ofs_packer_write(const packer *packer, text *index, text *bytes) {
    text_add(index, "{\"lines\":[");
    text_add_bytes(index, packer->lines.items, packer->lines.count);
    text_add(index, "],\"columns\":[");
    for (size_t i = 0; i < packer->columns.count; i++) {
        ofs_text_format(index, "%s[%s,", i ? "," : "", packer->keys.set.names.items[i]);
        ofs_column_write(&packer->columns.items[i].column, index, bytes);
        text_add(index, "]");
    }
    text_add(index, "]}");
}

void ofs_packer_free(packer *packer) {
    for (size_t i = 0; i < packer->columns.count; i++) {
        ofs_column_free(&packer->columns.items[i].column);
    }
    free(packer->columns.items);
    ofs_shared_names_free(&packer->keys);
    free(packer->unread.items);
    free(packer->lines.items);
    free(packer->key.items);
    *packer = (struct packer){0};
}
