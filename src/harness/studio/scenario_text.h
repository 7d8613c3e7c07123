// The scenario that stands for a Studio file when there is no other.
#ifndef OFS_HARNESS_STUDIO_SCENARIO_TEXT_H
#define OFS_HARNESS_STUDIO_SCENARIO_TEXT_H

#include "studio/file.h"
#include "support/words.h"

typedef struct studio_scenario_def {
    const char *path;
    const char *clip; // NULL plays all frames, or with `every_clip` each clip in turn.
    bool every_clip;
    float width, height;  // The screen, which the file is then laid out for. Zeros keep the file's own size.
    const char *profile;  // NULL leaves it out.
    const char *way_back; // From the scenario's folder to the file's: empty, or with a slash at its end.
} studio_scenario_def;

// Adds the JSON to `json`. False after a fault.
bool ofs_studio_scenario_text(const studio_scenario_def *def, text *json, fault *fault);

// Notes that the file has no such clip, and names the nearest. Returns false.
bool ofs_studio_refuse_clip(const studio_file *file, const char *path, const char *clip, fault *fault);

// The names of the clips, for messages.
vocabulary ofs_clip_words(const studio_animation *animation);

#endif
