// Easings of another library, as samples in a JSON file.
#ifndef OFS_CLI_SAMPLES_H
#define OFS_CLI_SAMPLES_H

#include "cli.h"

typedef struct sample {
    double time, position;
} sample;

// The times rise, and are from 0 to 1.
typedef struct samples {
    char *name;
    sample *items;
    size_t count;
    double rounding; // How far a position may be off because the file has few decimals.
} samples;

typedef struct sample_file {
    samples *easings;
    size_t count;
} sample_file;

// It prints its own errors. Free the file even if this fails.
exit_status read_sample_file(const char *operand, sample_file *file);
void free_sample_file(sample_file *file);

#endif
