#include "json/syntax.h"

#define SPELLED(number) #number
#define SPELLED_VALUE(macro) SPELLED(macro)

bool ofs_syntax_error(syntax_check *check, const char *expectation) {
    static const struct {
        const char *start, *cause;
    } common_mistakes[] = {
        {"//", "JSON has no comments"},
        {"/*", "JSON has no comments"},
        {"#", "JSON has no comments"},
        {"'", "text needs double quotes"},
        {"\xE2\x80\x9C", "text needs straight double quotes, not curly ones"},
        {"\xE2\x80\x9D", "text needs straight double quotes, not curly ones"},
        {"\xC2\xA0", "a no-break space, where JSON allows only a plain one"},
        {"\xE2\x88\x92", "a typographic minus, where JSON needs \"-\""},
        {"NaN", "JSON has no bare NaN; in a trace or an expectation it is the text \"NaN\""},
        {"Infinity", "JSON has no bare Infinity; in a trace or an expectation it is the text \"Infinity\""},
        {"```", "a Markdown fence, which is not JSON"},
        {"<<<<<<<", "a merge conflict that is not resolved"},
    };
    check->cause = check->at == check->source.size ? "the JSON ends too early; was it cut short?" : expectation;
    for (size_t i = 0; i < LENGTH_OF(common_mistakes); i++) {
        if (has_at(check->source, check->at, common_mistakes[i].start)) {
            check->cause = common_mistakes[i].cause;
        }
    }
    return false;
}

static bool comes_next(syntax_check *check, const char *token) {
    check->at = skip_space(check->source, check->at);
    return has_at(check->source, check->at, token);
}

static bool take(syntax_check *check, const char *token) {
    bool found = comes_next(check, token);
    check->at += found ? strlen(token) : 0;
    return found;
}

// Anything but a list or an object is left to cJSON.
static bool examine_scalar(syntax_check *check) {
    bool is_text = comes_next(check, "\"");
    const char *start = check->source.bytes + check->at;
    size_t size = check->source.size - check->at;
    const char *end = NULL;
    cJSON *value = cJSON_ParseWithLengthOpts(start, size, &end, false);
    if (!value) {
        return ofs_syntax_error(check, is_text ? "this text has a bad escape or no closing quote"
                                               : "expected a number, \"text\", true, false, null, a list or an object");
    }
    cJSON_Delete(value);
    if (is_text && memchr(start, '\n', (size_t)(end - start))) {
        return ofs_syntax_error(check, "this text has no closing quote on its line");
    }
    check->at += (size_t)(end - start);
    return true;
}

static bool examine_key(syntax_check *check) {
    if (!comes_next(check, "\"")) {
        return ofs_syntax_error(check, "expected a key in double quotes");
    }
    return examine_scalar(check) && (take(check, ":") || ofs_syntax_error(check, "expected \":\" after the key"));
}

static bool examine(syntax_check *check, int depth) {
    bool is_object = take(check, "{");
    if (!is_object && !take(check, "[")) {
        return examine_scalar(check);
    }
    if (depth == CJSON_NESTING_LIMIT) {
        return ofs_syntax_error(check,
                                "lists and objects can be nested at most " SPELLED_VALUE(CJSON_NESTING_LIMIT) " deep");
    }
    const char *close = is_object ? "}" : "]";
    for (bool first = true; !take(check, close); first = false) {
        if (!first && !take(check, ",")) {
            return ofs_syntax_error(check, is_object ? "expected \",\" or \"}\"" : "expected \",\" or \"]\"");
        }
        size_t after_comma = check->at;
        if (!first && comes_next(check, close)) {
            check->at = after_comma - 1;
            return ofs_syntax_error(check, "JSON allows no comma after the last item");
        }
        if ((is_object && !examine_key(check)) || !examine(check, depth + 1)) {
            return false;
        }
    }
    return true;
}

void ofs_find_syntax_error(syntax_check *check) {
    examine(check, 0);
}
