// cc.XMLHttpRequest. Nothing is sent anywhere: a request gets the answer that the scenario lists for it.
#include "binding.h"

#include <strings.h>

enum {
    UNSENT = 0,
    OPENED = 1,
    DONE = 4,
};

typedef struct http_request {
    cc_ref ref;
    char *method, *url, *response, *status_text;
    int ready_state, status, response_type, timeout;
    bool with_credentials;
    script_handler handler;
    const http_answer *answer; // NULL if the request is to fail.
    uint64_t due_tick;
} http_request;

typedef struct http_client {
    cc_ref ref;
    VECTOR_OF(http_request *) waiting; // It holds them.
    bool listening;
} http_client;

static void destroy_request(cc_ref *object) {
    http_request *request = (http_request *)object;
    char **texts[] = {&request->method, &request->url, &request->response, &request->status_text};
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        ofs_store_text(object->game, texts[i], NULL);
    }
    ofs_handler_drop(object->game, &request->handler);
}

static void destroy_client(cc_ref *object) {
    ofs_world_remove_listener(object->game->world, object);
    VECTOR_FREE(((http_client *)object)->waiting);
}

static const cc_class request_class = {.name = "cc.XMLHttpRequest", .base = &ofs_ref_class, .destroy = destroy_request};
static const cc_class client_class = {.name = "cc.HttpClient", .destroy = destroy_client};

static void finish(http_request *request) {
    game *game = request->ref.game;
    const http_answer *answer = request->answer;
    if (answer) {
        request->ready_state = DONE;
        request->status = answer->status;
        ofs_store_text(game, &request->response, answer->body);
        ofs_store_text(game, &request->status_text, answer->status == 200 ? "200 OK" : "");
    }
    ofs_handler_call(game, request->handler, NULL, 0);
}

static void deliver_due(ofs_world *world, uint64_t tick, void *context) {
    (void)world;
    http_client *client = context;
    client->ref.game->work += client->waiting.count / 16;
    for (size_t i = 0; i < client->waiting.count;) {
        http_request *request = client->waiting.items[i];
        if (request->due_tick <= tick) {
            VECTOR_REMOVE(client->waiting, i);
            finish(request);
            ofs_ref_release(request);
        } else {
            i++;
        }
    }
}

static http_client *client_of(game *game) {
    http_client *client = ofs_singleton(game, &client_class, sizeof *client);
    if (client && !client->listening) {
        ofs_listener_def listener;
        ofs_listener_def_init(&listener, sizeof listener);
        listener.context = client;
        listener.input = deliver_due;
        client->listening = ofs_game_check(game, ofs_world_add_listener(game->world, &listener));
    }
    return client;
}

// Only `*` is special, since addresses are full of `?` and `[`.
static bool fits_pattern(const char *pattern, const char *url) {
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*url) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = url;
        } else if (*pattern == *url) {
            pattern++;
            url++;
        } else if (after_star) {
            pattern = after_star;
            url = ++retry;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static const http_answer *answer_for(const http_request *request) {
    const game_def *def = &request->ref.game->def;
    for (size_t i = 0; i < def->answer_count; i++) {
        const http_answer *answer = &def->answers[i];
        if (fits_pattern(answer->url, or_empty(request->url)) &&
            (!answer->method || strcasecmp(answer->method, or_empty(request->method)) == 0)) {
            return answer;
        }
    }
    ofs_game_warn(request->ref.game, "the scenario's \"http\" has no answer for " QUOTED ", so the request fails",
                  or_empty(request->url));
    return NULL;
}

static int create(method_call *call) {
    return return_object(call, ofs_ref_create(call->game, &request_class, sizeof(http_request)));
}

static int open_request(method_call *call) {
    http_request *request = call->self;
    ofs_store_text(call->game, &request->method, arg_text(call, 1));
    ofs_store_text(call->game, &request->url, arg_text(call, 2));
    request->ready_state = OPENED;
    request->status = 0;
    return 0;
}

static int send_request(method_call *call) {
    http_request *request = call->self;
    http_client *client = client_of(call->game);
    if (client && ofs_game_allocated(call->game, VECTOR_ADD(client->waiting, request))) {
        ofs_ref_retain(request);
        request->answer = answer_for(request);
        uint32_t ticks = request->answer && request->answer->ticks ? request->answer->ticks : 1;
        request->due_tick = ofs_world_tick(call->game->world) + ticks;
    }
    return 0;
}

static int abort_request(method_call *call) {
    http_request *request = call->self;
    request->ready_state = UNSENT;
    request->answer = NULL;
    ofs_handler_drop(call->game, &request->handler);
    return 0;
}

#define GETTER(names, field)                                                                                           \
    ROW(names, "", ofs_lua_get_field, OFS_LUA_SIMULATED, FORM_GETTER, FIELD(http_request, field), NULL)
#define PROPERTY(names, signature, field)                                                                              \
    GETTER(names, field),                                                                                              \
        ROW(names, signature, ofs_lua_set_field, OFS_LUA_SIMULATED, FORM_SETTER, FIELD(http_request, field), NULL)

static const method request_methods[] = {
    STATIC("new", "", create),
    METHOD("open", "ss[b", open_request),
    METHOD("send", "[s", send_request),
    METHOD("abort", "", abort_request),
    METHOD("setRequestHeader", "ss", ofs_lua_ignore),
    METHOD_WITH("getAllResponseHeaders getResponseHeader", "[s", ofs_lua_constant, 0, "''"),
    HANDLER_SETTER("registerScriptHandler", "f", http_request, handler),
    HANDLER_SETTER("unregisterScriptHandler", "", http_request, handler),
    GETTER("readyState", ready_state),
    GETTER("status", status),
    GETTER("statusText", status_text),
    GETTER("response responseText", response),
    PROPERTY("responseType", "n", response_type),
    PROPERTY("timeout", "n", timeout),
    PROPERTY("withCredentials", "b", with_credentials),
    END_OF_METHODS,
};

const class_binding ofs_lua_http[] = {{&request_class, request_methods}, END_OF_CLASSES};
