// The outcome values that a log claims at a checkpoint, and how they compare with the true ones.
#include "replay/settings.h"

static bool is_container(const cJSON *item) {
    return cJSON_IsArray(item) || cJSON_IsObject(item);
}

static bool numbers_agree(double truth, double claim, bool as_floats) {
    return truth == claim ||
           (as_floats && fabs(truth) <= FLT_MAX && fabs(claim) <= FLT_MAX && (float)truth == (float)claim);
}

// Lua cannot tell an empty list from an empty object.
static bool containers_agree(const cJSON *truth, const cJSON *claim, bool as_floats) {
    if (truth->child && cJSON_IsArray(truth) != cJSON_IsArray(claim)) {
        return false;
    }
    const cJSON *in_turn = claim->child;
    FOR_EACH_ITEM(item, truth->child) {
        if (!in_turn) {
            return false;
        }
        bool is_in_turn = cJSON_IsArray(truth) || strcmp(item->string, in_turn->string) == 0;
        if (!ofs_claim_is_true(item, is_in_turn ? in_turn : ofs_json_get(claim, item->string), as_floats)) {
            return false;
        }
        in_turn = in_turn->next;
    }
    return !in_turn;
}

bool ofs_claim_is_true(const cJSON *truth, const cJSON *claim, bool as_floats) {
    if (!truth || !claim) {
        return false;
    }
    if (is_container(truth)) {
        return is_container(claim) && containers_agree(truth, claim, as_floats);
    }
    if (cJSON_IsNumber(truth)) {
        return cJSON_IsNumber(claim) && numbers_agree(truth->valuedouble, claim->valuedouble, as_floats);
    }
    return truth->type == claim->type &&
           (!cJSON_IsString(truth) || strcmp(truth->valuestring, claim->valuestring) == 0);
}

// The scenario's own values come first in the outcome, in their order.
const cJSON *ofs_first_false_claim(const replay_settings *settings, const cJSON *outcome, const cJSON *claims) {
    size_t index = 0;
    FOR_EACH_ITEM(value, outcome->child) {
        bool is_field = index < settings->outcome.count && !settings->outcome.items[index].lua;
        if (!ofs_claim_is_true(value, ofs_json_get(claims, value->string), is_field)) {
            return value;
        }
        index++;
    }
    return NULL;
}

void ofs_write_number(text *json, double number) {
    if (isfinite(number)) {
        text_add(json, ofs_double_text(number + 0.0).digits);
    } else {
        ofs_text_add_quoted(json, non_finite_word((float)number));
    }
}

void ofs_write_json(text *json, const cJSON *item) {
    if (cJSON_IsNumber(item)) {
        ofs_write_number(json, item->valuedouble);
    } else if (cJSON_IsString(item)) {
        ofs_text_add_quoted(json, item->valuestring);
    } else if (!is_container(item)) {
        text_add(json, cJSON_IsTrue(item) ? "true" : cJSON_IsFalse(item) ? "false" : "null");
    } else {
        text_add(json, cJSON_IsArray(item) ? "[" : "{");
        FOR_EACH_ITEM(part, item->child) {
            if (cJSON_IsObject(item)) {
                ofs_begin_member(json, part->string);
            } else if (part != item->child) {
                text_add(json, ",");
            }
            ofs_write_json(json, part);
        }
        text_add(json, cJSON_IsArray(item) ? "]" : "}");
    }
}
