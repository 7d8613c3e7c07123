#include "seeds.h"

#include <inttypes.h>
#include <stdlib.h>

// SplitMix64.
uint64_t roll(rng *d) {
    uint64_t bits = d->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

int below(rng *d, size_t limit) {
    return (int)(roll(d) % limit);
}

double between(rng *d, double low, double high) {
    return low + (high - low) * (double)(roll(d) >> 11) * 0x1p-53;
}

bool one_in(rng *d, size_t odds) {
    return below(d, odds) == 0;
}

static uint64_t setting(const char *name, uint64_t fallback) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : fallback;
}

void try_seeds(void **state) {
    property *p = *state;
    uint64_t first = setting("OFFSTAGE_FIRST_SEED", 1);
    uint64_t count = setting("OFFSTAGE_SEEDS", p->default_seeds);
    for (p->seed = first; p->seed - first < count; p->seed++) {
        narrate("seed %" PRIu64 "\n", p->seed);
        p->check(&(rng){p->seed});
    }
    p->held = true;
}

int report_seed(void **state) {
    const property *p = *state;
    if (!p->held) {
        print_error("to see it again: OFFSTAGE_FIRST_SEED=%" PRIu64 " OFFSTAGE_SEEDS=1 OFFSTAGE_NARRATE=1\n", p->seed);
    }
    return 0;
}

void narrate(const char *format, ...) {
    if (getenv("OFFSTAGE_NARRATE")) {
        va_list arguments;
        va_start(arguments, format);
        vprint_error(format, arguments);
        va_end(arguments);
    }
}
