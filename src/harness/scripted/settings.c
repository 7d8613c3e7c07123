// The keys of a scenario that set up its game and its view.
#include "platform/files.h"
#include "scripted/scripted.h"

#include <stdlib.h>

enum {
    MAX_CONTENT_BYTES = 64 << 20,
    MAX_MEMORY_MIB = 2047,
};

static void read_design_resolution(loader *loader, const cJSON *object, game_settings *settings) {
    static const char *const keys[] = {"size", "policy", NULL};
    static const char *const policies[] = {"exact_fit", "no_border", "show_all", "fixed_height", "fixed_width", NULL};
    const document *document = loader->document;
    const ofs_world_def *def = &loader->scenario->def;
    double size[2] = {0};
    if (!ofs_json_listed_keys(document, object, keys) ||
        !ofs_json_numbers(document, ofs_json_need(document, object, "size"), (range){1, 1e6, false}, 2, 2, size)) {
        return;
    }
    if (def->width < 1 || def->height < 1) {
        JSON_REFUSE(document, object, "a design resolution needs a \"size\" of at least 1 by 1 for the device");
    }
    size_t policy = ofs_json_word(document, ofs_json_get(object, "policy"), ofs_word_list("policy", policies));
    settings->policy = policy == NOT_FOUND ? POLICY_SHOW_ALL : (resolution_policy)policy;
    settings->design_size = (cc_size){(float)size[0], (float)size[1]};
}

void ofs_read_view_settings(loader *loader, game_settings *settings) {
    const document *document = loader->document;
    read_design_resolution(loader, ofs_json_get(document->root, "design_resolution"), settings);
    loader->scenario->content_scale =
        (float)ofs_json_number(document, ofs_json_get(document->root, "content_scale"), (range){0.01, 100, false}, 1);
}

// A path that is relative to the scenario, as a path of this machine.
static const char *read_path(loader *loader, game_settings *settings, const cJSON *item, path_type wanted) {
    const document *document = loader->document;
    const char *name = ofs_json_text(document, item);
    text path = {0};
    text_add_bytes(&path, document->name, *name == '/' || *name == '\\' ? 0 : ofs_folder_size(document->name));
    size_t start = path.count;
    text_add(&path, name);
    for (size_t i = start; i < path.count; i++) {
        path.items[i] = (char)(path.items[i] == '\\' ? '/' : path.items[i]);
    }
    const char *kept = ofs_lasting_name(&settings->paths, path.count ? ofs_text_string(&path) : ".", document->fault);
    if (enough_memory(loader, kept && !path.failed) && ofs_path_info(kept).type != wanted) {
        ofs_json_fault(document, item, OFS_ERROR_FILE, "there is no %s %.1000s",
                       wanted == PATH_FILE ? "file" : "folder", kept);
    }
    if (json_is_ok(document) && wanted == PATH_FILE) {
        ofs_scenario_add_file(loader->scenario, kept);
    }
    free(path.items);
    return kept;
}

// A list of paths, or one path.
static const cJSON *first_path(loader *loader, const cJSON *item) {
    return cJSON_IsString(item) ? item : ofs_json_list(loader->document, item);
}

static void read_paths(loader *loader, game_settings *settings) {
    const cJSON *root = loader->document->root;
    const cJSON *script = ofs_json_get(root, "script");
    settings->def.script = script ? read_path(loader, settings, script, PATH_FILE) : NULL;
    settings->def.root = read_path(loader, settings, NULL, PATH_FOLDER);
    const cJSON *preludes = ofs_json_get(root, "prelude");
    for (const cJSON *item = first_path(loader, preludes); item; item = item == preludes ? NULL : item->next) {
        const char *path = read_path(loader, settings, item, PATH_FILE);
        enough_memory(loader, VECTOR_ADD(settings->preludes, path));
    }
    const cJSON *folders = ofs_json_get(root, "paths");
    for (const cJSON *item = first_path(loader, folders); item; item = item == folders ? NULL : item->next) {
        const char *path = read_path(loader, settings, item, PATH_FOLDER);
        enough_memory(loader, VECTOR_ADD(settings->folders, path));
    }
}

static span keep_content(loader *loader, game_settings *settings, text *content) {
    ofs_text_string(content);
    if (!enough_memory(loader, !content->failed && VECTOR_ADD(settings->contents, content->items))) {
        free(content->items);
        return (span){"", 0};
    }
    return (span){content->items ? content->items : "", content->count};
}

// Text, or {"file": PATH}.
static span read_content(loader *loader, game_settings *settings, const cJSON *item) {
    static const char *const keys[] = {"file", NULL};
    const document *document = loader->document;
    if (!cJSON_IsObject(item)) {
        const char *content = ofs_json_text(document, item);
        return (span){content, strlen(content)};
    }
    ofs_json_listed_keys(document, item, keys);
    const char *path = read_path(loader, settings, ofs_json_need(document, item, "file"), PATH_FILE);
    file_bytes bytes = {0};
    if (json_is_ok(document) && !ofs_read_file(path, MAX_CONTENT_BYTES + 1, &bytes)) {
        ofs_fault_of_errno(document->fault, path, "read");
    } else if (bytes.size > MAX_CONTENT_BYTES) {
        ofs_json_fault(document, item, OFS_ERROR_LIMIT, "the file can have at most %d MiB", MAX_CONTENT_BYTES >> 20);
    }
    return keep_content(loader, settings, &(text){bytes.start, bytes.size, .room = bytes.start ? bytes.size + 1 : 0});
}

// UserDefault keeps every value as text.
static span read_default(loader *loader, game_settings *settings, const cJSON *item) {
    text value = {0};
    if (cJSON_IsBool(item)) {
        text_add(&value, cJSON_IsTrue(item) ? "true" : "false");
    } else if (cJSON_IsNumber(item)) {
        double number = ofs_json_number(loader->document, item, ANY_FLOAT, 0);
        if (is_exact_whole(number)) {
            ofs_text_add_whole(&value, (int64_t)number);
        } else {
            text_add(&value, ofs_double_text(number).digits);
        }
    } else {
        text_add(&value, ofs_json_text(loader->document, item));
    }
    return keep_content(loader, settings, &value);
}

static void read_named_texts(loader *loader, game_settings *settings, const char *key, bool are_files) {
    const cJSON *object = ofs_json_get(loader->document->root, key);
    name_set names = {0};
    FOR_EACH_ITEM(item, ofs_json_object(loader->document, object) ? object->child : NULL) {
        if (ofs_json_declare_key(loader->document, item, &names)) {
            const span value = (are_files ? read_content : read_default)(loader, settings, item);
            const named_text entry = {item->string, value.bytes, value.size};
            enough_memory(loader, are_files ? VECTOR_ADD(settings->saved_files, entry)
                                            : VECTOR_ADD(settings->user_defaults, entry));
        }
    }
    ofs_name_set_free(&names);
}

static void read_answer(loader *loader, game_settings *settings, const cJSON *object) {
    static const char *const keys[] = {"url", "method", "status", "body", "ticks", NULL};
    const document *document = loader->document;
    if (!ofs_json_listed_keys(document, object, keys)) {
        return;
    }
    const cJSON *method = ofs_json_get(object, "method");
    double ticks = ofs_json_number(document, ofs_json_get(object, "ticks"), (range){1, OFS_MAX_TICKS, true}, 1);
    const http_answer answer = {
        .url = ofs_json_text(document, ofs_json_need(document, object, "url")),
        .method = method ? ofs_json_text(document, method) : NULL,
        .body = read_content(loader, settings, ofs_json_get(object, "body")).bytes,
        .status = (int)ofs_json_number(document, ofs_json_get(object, "status"), (range){0, 999, true}, 200),
        .ticks = (uint32_t)fmin(fmax((double)played_tick(loader, (uint64_t)ticks), 1), UINT32_MAX),
    };
    enough_memory(loader, VECTOR_ADD(settings->answers, answer));
}

static void read_limits(const document *document, const cJSON *object, game_def *def) {
    static const char *const keys[] = {"instructions", "memory_mib", NULL};
    if (ofs_json_listed_keys(document, object, keys)) {
        def->instruction_limit =
            (uint64_t)ofs_json_number(document, ofs_json_get(object, "instructions"), (range){1, 1e15, true}, 0);
        def->memory_limit =
            (size_t)ofs_json_number(document, ofs_json_get(object, "memory_mib"), (range){1, MAX_MEMORY_MIB, true}, 0)
            << 20;
    }
}

void ofs_read_game_settings(loader *loader, game_settings *settings) {
    const document *document = loader->document;
    read_paths(loader, settings);
    read_named_texts(loader, settings, "saved_files", true);
    read_named_texts(loader, settings, "user_defaults", false);
    FOR_EACH_ITEM(item, ofs_json_list(document, ofs_json_get(document->root, "http"))) {
        read_answer(loader, settings, item);
    }
    game_def *def = &settings->def;
    read_limits(document, ofs_json_get(document->root, "limits"), def);
    def->preludes = settings->preludes.items;
    def->prelude_count = settings->preludes.count;
    def->paths = settings->folders.items;
    def->path_count = settings->folders.count;
    def->saved_files = settings->saved_files.items;
    def->saved_file_count = settings->saved_files.count;
    def->user_defaults = settings->user_defaults.items;
    def->user_default_count = settings->user_defaults.count;
    def->answers = settings->answers.items;
    def->answer_count = settings->answers.count;
}

void ofs_game_settings_free(game_settings *settings) {
    for (size_t i = 0; i < settings->contents.count; i++) {
        free(settings->contents.items[i]);
    }
    free((void *)settings->contents.items);
    free((void *)settings->preludes.items);
    free((void *)settings->folders.items);
    free(settings->saved_files.items);
    free(settings->user_defaults.items);
    free(settings->answers.items);
    ofs_shared_names_free(&settings->paths);
}
