#include "ease/check.h"

#include "ease/findings.h"
#include "ease/match.h"

#include <ctype.h>
#include <string.h>

// As shares of the whole distance.
static const double MAX_SAME_GAP = 1e-5;
static const double MAX_RELATED_MEAN_GAP = 0.01;

// Only its letters and digits, in lower case: "Quad.easeOut" is "quadeaseout".
static curve_text plain_name(const char *name) {
    curve_text plain = {""};
    for (size_t size = 0; *name && size + 1 < sizeof plain.text; name++) {
        if (isalnum((unsigned char)*name) || (unsigned char)*name > 127) {
            plain.text[size++] = (char)tolower((unsigned char)*name);
        }
    }
    return plain;
}

// The easing that this one should be the mirror image of: an InOut itself, or an Out's In. NULL if there is none.
static const samples *partner_of(const sample_file *file, const samples *easing) {
    const curve_text own = plain_name(easing->name);
    for (const char *out = strstr(own.text, "out"); out; out = strstr(out + 1, "out")) {
        curve_text wanted;
        (void)snprintf(wanted.text, sizeof wanted.text, "%.*sin%s", (int)(out - own.text), own.text, out + 3);
        for (size_t i = 0; i < file->count; i++) {
            if (strcmp(plain_name(file->easings[i].name).text, wanted.text) == 0) {
                return &file->easings[i];
            }
        }
    }
    return strstr(own.text, "inout") || strstr(own.text, "outin") ? easing : NULL;
}

static void print_curve_name(const curve *curve) {
    if (curve->parameter && strcmp(curve->parameter, "rate") == 0 && curve->numbers[0] == 1) {
        printf("linear");
    } else {
        printf("%s%s%s", name_of(curve), curve->parameter ? " with " : "", settings_of(curve).text);
    }
}

// A library may share a defect with an engine.
static void print_other_profile(const samples *easing, curve curve) {
    const ofs_profile own = curve.profile;
    for (curve.profile = 0; ofs_profile_name(curve.profile); curve.profile++) {
        if (curve.profile != own && ofs_catalogue_has_action(curve.profile, curve.type) &&
            distance_between(easing, &curve).max <= MAX_SAME_GAP + easing->rounding && !*curve.problem) {
            printf("    it is the same as that easing under %s\n", ofs_profile_name(curve.profile));
            return;
        }
    }
}

static void print_match(const samples *easing, ofs_profile profile) {
    curve nearest;
    print_text(stdout, "", easing->name);
    if (!find_nearest_curve(easing, profile, &nearest)) {
        printf(" is none of ours\n");
        return;
    }
    const distance apart = distance_between(easing, &nearest);
    const bool is_same = apart.max <= MAX_SAME_GAP + easing->rounding;
    const bool is_related = apart.mean <= MAX_RELATED_MEAN_GAP;
    (void)fputs(is_same ? " is " : is_related ? " is close to " : " is none of ours; the nearest is ", stdout);
    print_curve_name(&nearest);
    putchar('\n');
    if (!is_same) {
        printf("    departs: by up to %.3g%% at t = %.3g", 100 * apart.max, apart.max_at);
        if (apart.from < apart.to) {
            printf(", mostly from t = %.3g to %.3g", apart.from, apart.to);
        }
        putchar('\n');
        print_other_profile(easing, nearest);
    }
}

exit_status check_easings(const char *operand, ofs_profile profile) {
    sample_file file;
    if (read_sample_file(operand, &file)) {
        free_sample_file(&file);
        return EXIT_BAD;
    }
    size_t faulty = 0;
    for (const samples *easing = file.easings; easing < file.easings + file.count; easing++) {
        findings found;
        examine_samples(easing, partner_of(&file, easing), &found);
        print_match(easing, profile);
        bool has_fault = false;
        for (const finding *item = found.items; item < found.items + found.count; item++) {
            printf("    %s: ", item->kind);
            print_line(stdout, "", item->text);
            has_fault |= item->is_fault;
        }
        faulty += has_fault;
    }
    printf("%zu checked, %zu with faults\n", file.count, faulty);
    free_sample_file(&file);
    return faulty ? EXIT_DIFFERENT : EXIT_FINE;
}
