// What is odd about a curve, found from its values alone.
#ifndef OFS_CLI_FINDINGS_H
#define OFS_CLI_FINDINGS_H

#include "curve.h"
#include "ease/samples.h"

enum {
    MAX_FINDINGS = 16,
};

typedef struct finding {
    const char *kind; // "not finite", "missed end", "jump", "overshoot", "not a mirror" or "slows down".
    bool is_fault;    // An overshoot is what some easings are for.
    double from, to;  // The times that it is about.
    char text[CURVE_TEXT_SIZE];
} finding;

typedef struct findings {
    finding items[MAX_FINDINGS];
    size_t count;
} findings;

void examine_curve(curve *curve, findings *found);

// The same for a curve that is known only by samples. `partner` is what it should be the mirror image of, or NULL.
void examine_samples(const samples *easing, const samples *partner, findings *found);

#endif
