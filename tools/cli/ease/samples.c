#include "ease/samples.h"

#include "json/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SAMPLE_FILE_BYTES = 16 << 20,
    MAX_EASINGS = 256,
    MIN_SAMPLES = 5,
    MAX_SAMPLES = 10001,
};

// JSON has no NaN. JavaScript writes null for it, and a trace writes a text.
static bool read_position(const document *document, const cJSON *item, double *position) {
    const char *word = cJSON_IsString(item) ? item->valuestring : "";
    if (cJSON_IsNumber(item)) {
        *position = item->valuedouble;
    } else if (cJSON_IsNull(item) || ofs_is_word(word, "NaN")) {
        *position = NAN;
    } else if (ofs_is_word(word + (*word == '-'), "Infinity")) {
        *position = *word == '-' ? -INFINITY : INFINITY;
    } else {
        return JSON_REFUSE(document, item, "a position must be a number, or null for NaN");
    }
    return true;
}

static bool read_pair(const document *document, const cJSON *item, double earlier, sample *sample) {
    if (!cJSON_IsArray(item) || cJSON_GetArraySize(item) != 2 || !cJSON_IsNumber(item->child)) {
        return JSON_REFUSE(document, item, "a sample must be a pair [time, position], like the first one");
    }
    // A sum of equal steps may miss 1 by a little.
    sample->time = fabs(item->child->valuedouble - 1) < 1e-9 ? 1 : item->child->valuedouble;
    if (sample->time < 0 || sample->time > 1 || sample->time <= earlier) {
        return JSON_REFUSE(document, item, "times must rise, and be from 0 to 1");
    }
    return read_position(document, item->child->next, &sample->position);
}

// One unit of the last decimal, if no position has more than 3, 4 or 5 decimals.
static double rounding_of(const samples *easing) {
    static const double units[] = {1e-3, 1e-4, 1e-5};
    for (size_t u = 0; u < sizeof units / sizeof *units; u++) {
        bool is_rounded = true;
        for (size_t i = 0; i < easing->count && is_rounded; i++) {
            const double steps = easing->items[i].position / units[u];
            is_rounded = !(fabs(steps - round(steps)) > 1e-6);
        }
        if (is_rounded) {
            return units[u];
        }
    }
    return 0;
}

static bool read_easing(const document *document, const cJSON *list, samples *easing) {
    const size_t count = cJSON_IsArray(list) ? (size_t)cJSON_GetArraySize(list) : 0;
    if (count < MIN_SAMPLES || count > MAX_SAMPLES) {
        return JSON_REFUSE(document, list, "an easing must be a list of %d to %d samples", MIN_SAMPLES, MAX_SAMPLES);
    }
    easing->name = strdup(list->string);
    easing->items = calloc(count, sizeof(sample));
    if (!easing->name || !easing->items) {
        return ofs_fault_of_memory(document->fault);
    }
    double earlier = -1;
    for (const cJSON *item = list->child; item; item = item->next) {
        sample *sample = &easing->items[easing->count];
        sample->time = (double)easing->count++ / (double)(count - 1);
        if (cJSON_IsArray(list->child) ? !read_pair(document, item, earlier, sample)
                                       : !read_position(document, item, &sample->position)) {
            return false;
        }
        earlier = sample->time;
    }
    easing->rounding = rounding_of(easing);
    return true;
}

static bool read_easings(const document *document, sample_file *file) {
    const cJSON *root = document->root;
    const size_t count = cJSON_IsObject(root) ? (size_t)cJSON_GetArraySize(root) : 0;
    if (count < 1 || count > MAX_EASINGS) {
        return JSON_REFUSE(document, NULL,
                           "the file must be an object with 1 to %d easings, such as "
                           "{\"Quad.In\": [0, 0.0625, 0.25, 0.5625, 1]}",
                           MAX_EASINGS);
    }
    file->easings = calloc(count, sizeof(samples));
    bool ok = file->easings || ofs_fault_of_memory(document->fault);
    for (const cJSON *list = root->child; list && file->easings && ok; list = list->next) {
        ok = read_easing(document, list, &file->easings[file->count++]);
    }
    return ok;
}

exit_status read_sample_file(const char *operand, sample_file *file) {
    *file = (sample_file){0};
    file_bytes bytes = {0};
    fault fault = {0};
    document document = {.name = operand, .fault = &fault};
    exit_status status = read_file(operand, MAX_SAMPLE_FILE_BYTES + 1, &bytes);
    if (!status && bytes.size > MAX_SAMPLE_FILE_BYTES) {
        status = complain("%s: a file of samples can have at most %d MiB", operand, MAX_SAMPLE_FILE_BYTES >> 20);
    } else if (!status &&
               !(ofs_json_parse(&document, (span){bytes.start, bytes.size}) && read_easings(&document, file))) {
        status = complain("%s", fault.text);
    }
    cJSON_Delete(document.root);
    free(bytes.start);
    return status;
}

void free_sample_file(sample_file *file) {
    for (size_t i = 0; i < file->count; i++) {
        free(file->easings[i].name);
        free(file->easings[i].items);
    }
    free(file->easings);
}
