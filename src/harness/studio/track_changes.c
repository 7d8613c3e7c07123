// The changes to a file's clips, tracks and keys.
#include "studio/changes.h"

#include <stdlib.h>

// A track in both files. It has no keys in a file that lacks it.
typedef struct track_pair {
    comparison *comparison;
    const studio_track *before, *after;
    const file_side *side; // With the next, its node.
    size_t node;
    int32_t first, last; // The frames of the keys that matter.
} track_pair;

static const studio_track no_track = {.property = STUDIO_PROPERTY_COUNT};

static void add_inner_action(text *line, const ofs_key *key) {
    if (key->mode == OFS_NESTED_PAUSE) {
        ofs_text_format(line, "pause at frame %d", (int)key->number);
        return;
    }
    text_add(line, key->mode == OFS_NESTED_LOOP ? "loop " : "play ");
    if (key->text) {
        ofs_text_add_quoted(line, key->text);
    } else {
        text_add(line, "all frames");
    }
}

static void add_value(text *line, const studio_track *track, size_t index) {
    const ofs_key *key = &track->keys[index];
    switch (track->property) {
    case STUDIO_INNER_ACTION:
        add_inner_action(line, key);
        break;
    case STUDIO_PICTURE:
        ofs_add_resource(line, &track->pictures[index]);
        break;
    case STUDIO_EVENT:
        ofs_text_add_quoted(line, key->text);
        break;
    case STUDIO_VISIBLE:
        text_add(line, key->number ? "shown" : "hidden");
        break;
    case STUDIO_Z_ORDER:
        ofs_text_add_whole(line, key->number);
        break;
    case STUDIO_ALPHA:
        ofs_add_numbers(line, key->value, 1);
        break;
    default:
        ofs_add_numbers(line, key->value, track->property == STUDIO_COLOR ? 3 : 2);
    }
}

static void add_tween(text *line, const ofs_key *key) {
    static const char *const families[] = {"",          "sine",  "exponential", "elastic", "bounce", "back",
                                           "quadratic", "cubic", "quartic",     "quintic", "circle"};
    static const char *const modes[] = {"in", "out", "in-out"};
    if (key->tween == OFS_TWEEN_BEZIER) {
        text_add(line, "the curve ");
        ofs_add_numbers(line, key->curve + 2, 4);
    } else if (key->tween == OFS_TWEEN_EASED) {
        ofs_text_format(line, "%s %s", families[key->easing / 3], modes[key->easing % 3]);
        text_add(line, key->curve[0] != 0 ? " with the period " : "");
        ofs_add_numbers(line, key->curve, key->curve[0] != 0);
    } else {
        text_add(line, key->tween == OFS_TWEEN_NONE ? "no tween" : "linear");
    }
}

static bool same_value(const track_pair *pair, size_t before, size_t after) {
    const ofs_key *a = &pair->before->keys[before];
    const ofs_key *b = &pair->after->keys[after];
    bool same_text = a->text && b->text ? strcmp(a->text, b->text) == 0 : a->text == b->text;
    return same_text && a->mode == b->mode && a->number == b->number && ofs_same_numbers(a->value, b->value, 3) &&
           (!pair->after->pictures ||
            ofs_same_resource(&pair->before->pictures[before], &pair->after->pictures[after]));
}

static bool matters(const track_pair *pair, int32_t frame) {
    return frame >= pair->first && frame <= pair->last;
}

static text *start_line(const track_pair *pair, const studio_track *track) {
    text *line = &pair->comparison->line;
    if (pair->node == NOT_FOUND) {
        ofs_text_format(line, "action tag %d", (int)track->action_tag);
    } else {
        ofs_add_node_path(line, pair->side, pair->node);
    }
    ofs_text_format(line, ": %s", ofs_studio_properties[track->property].noun);
    return line;
}

static void describe_lone_key(const track_pair *pair, const studio_track *track, size_t index, const char *verb) {
    if (matters(pair, track->keys[index].frame)) {
        text *line = start_line(pair, track);
        ofs_text_format(line, " key %s at frame %d: ", verb, (int)track->keys[index].frame);
        add_value(line, track, index);
        ofs_send_change(pair->comparison);
    }
}

static void describe_key(const track_pair *pair, size_t before, size_t after) {
    const ofs_key *a = &pair->before->keys[before];
    const ofs_key *b = &pair->after->keys[after];
    if (!matters(pair, a->frame) && !matters(pair, b->frame)) {
        return;
    }
    if (a->frame != b->frame) {
        text *line = start_line(pair, pair->after);
        text_add(line, " key ");
        add_value(line, pair->after, after);
        ofs_text_format(line, " moved from frame %d to %d", (int)a->frame, (int)b->frame);
        ofs_send_change(pair->comparison);
    }
    if (!same_value(pair, before, after)) {
        text *line = start_line(pair, pair->after);
        ofs_text_format(line, " at frame %d changed from ", (int)b->frame);
        add_value(line, pair->before, before);
        text_add(line, " to ");
        add_value(line, pair->after, after);
        ofs_send_change(pair->comparison);
    }
    if (a->tween != b->tween || a->easing != b->easing || !ofs_same_numbers(a->curve, b->curve, LENGTH_OF(a->curve))) {
        text *line = start_line(pair, pair->after);
        ofs_text_format(line, " easing after frame %d changed from ", (int)b->frame);
        add_tween(line, a);
        text_add(line, " to ");
        add_tween(line, b);
        ofs_send_change(pair->comparison);
    }
}

static int64_t frame_or_end(const studio_track *track, size_t index) {
    return index < track->key_count ? track->keys[index].frame : INT64_MAX;
}

// Two keys are the same key if they are at one frame, or have one value and the next key is not a better match.
static void describe_keys(const track_pair *pair) {
    size_t before = 0;
    size_t after = 0;
    while (before < pair->before->key_count || after < pair->after->key_count) {
        int64_t old_frame = frame_or_end(pair->before, before);
        int64_t new_frame = frame_or_end(pair->after, after);
        bool has_both = old_frame != INT64_MAX && new_frame != INT64_MAX;
        bool is_in_step = pair->before->key_count - before == pair->after->key_count - after;
        bool has_better =
            frame_or_end(pair->before, before + 1) == new_frame || frame_or_end(pair->after, after + 1) == old_frame;
        if (old_frame == new_frame || (has_both && same_value(pair, before, after) && (is_in_step || !has_better))) {
            describe_key(pair, before++, after++);
        } else if (old_frame < new_frame) {
            describe_lone_key(pair, pair->before, before++, "removed");
        } else {
            describe_lone_key(pair, pair->after, after++, "added");
        }
    }
}

// A clip also depends on the last key before it, and on the first key after it if that is tweened to.
static void widen_to_clip(track_pair *pair, const studio_track *track, const studio_file *file) {
    const ofs_frame_range *clip = ofs_studio_find_clip(&file->animation, pair->comparison->clip);
    if (!clip) {
        return;
    }
    int32_t first = clip->start;
    int32_t last = clip->end;
    bool is_tweened = ofs_studio_properties[track->property].kind <= OFS_TRACK_VALUE;
    for (size_t i = 0; i < track->key_count && track->property != STUDIO_EVENT; i++) {
        int32_t frame = track->keys[i].frame;
        first = frame <= clip->start ? frame : first;
        bool is_reached = i == 0 || (is_tweened && track->keys[i - 1].frame < clip->end);
        last = frame > clip->end && is_reached ? frame : last;
    }
    pair->first = first < pair->first ? first : pair->first;
    pair->last = last > pair->last ? last : pair->last;
}

static void describe_track(track_pair pair) {
    pair.first = pair.comparison->clip ? INT32_MAX : 0;
    pair.last = pair.comparison->clip ? 0 : INT32_MAX;
    if (pair.comparison->clip) {
        widen_to_clip(&pair, pair.before, pair.comparison->before.file);
        widen_to_clip(&pair, pair.after, pair.comparison->after.file);
    }
    const studio_track *lone = pair.before->key_count ? pair.before : pair.after;
    if ((pair.before->key_count && pair.after->key_count) || lone->key_count <= 1 || lone->property == STUDIO_EVENT) {
        describe_keys(&pair);
        return;
    }
    ofs_text_format(start_line(&pair, lone), " track %s, with %zu keys from frame %d to %d",
                    lone == pair.after ? "added" : "removed", lone->key_count, (int)lone->keys[0].frame,
                    (int)lone->keys[lone->key_count - 1].frame);
    ofs_send_change(pair.comparison);
}

// Tracks are sorted by tag and property. Returns the first of those that is not taken yet, or NOT_FOUND.
static size_t find_track(const studio_animation *animation, const bool *taken, int32_t tag, studio_property property) {
    size_t low = 0;
    size_t high = animation->track_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const studio_track *track = &animation->tracks[middle];
        bool is_same = track->action_tag == tag && track->property == property;
        if (track->action_tag < tag || (track->action_tag == tag && track->property < property) ||
            (is_same && taken[middle])) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool is_found = low < animation->track_count && animation->tracks[low].action_tag == tag &&
                    animation->tracks[low].property == property;
    return is_found ? low : NOT_FOUND;
}

// The tracks of a node that was added or removed go without saying.
static void describe_tracks(comparison *comparison, bool *taken) {
    const studio_animation *before = &comparison->before.file->animation;
    const studio_animation *after = &comparison->after.file->animation;
    for (size_t i = 0; i < after->track_count; i++) {
        const studio_track *track = &after->tracks[i];
        size_t node = ofs_listed_with_tag(&comparison->after, track->action_tag);
        size_t partner = node == NOT_FOUND ? NOT_FOUND : comparison->after.nodes.items[node].partner;
        int32_t tag =
            partner == NOT_FOUND ? track->action_tag : comparison->before.nodes.items[partner].node->action_tag;
        if (node == NOT_FOUND || partner != NOT_FOUND) {
            size_t found = find_track(before, taken, tag, track->property);
            taken[found == NOT_FOUND ? before->track_count : found] = true;
            describe_track((track_pair){comparison, found == NOT_FOUND ? &no_track : &before->tracks[found], track,
                                        &comparison->after, .node = node});
        }
    }
    for (size_t i = 0; i < before->track_count; i++) {
        size_t node = ofs_listed_with_tag(&comparison->before, before->tracks[i].action_tag);
        if (!taken[i] && (node == NOT_FOUND || comparison->before.nodes.items[node].partner != NOT_FOUND)) {
            describe_track((track_pair){comparison, &before->tracks[i], &no_track, &comparison->before, .node = node});
        }
    }
}

static void describe_clip(comparison *comparison, const ofs_frame_range *before, const ofs_frame_range *after) {
    const ofs_frame_range *either = after ? after : before;
    bool is_same = before && after && before->start == after->start && before->end == after->end;
    if (is_same || (comparison->clip && strcmp(comparison->clip, either->name) != 0)) {
        return;
    }
    text *line = &comparison->line;
    text_add(line, "clip ");
    ofs_text_add_quoted(line, either->name);
    if (before && after) {
        ofs_text_format(line, ": changed from frames %d-%d to %d-%d", (int)before->start, (int)before->end,
                        (int)after->start, (int)after->end);
    } else {
        ofs_text_format(line, ": %s (frames %d-%d)", after ? "added" : "removed", (int)either->start, (int)either->end);
    }
    ofs_send_change(comparison);
}

// Of two clips with one name only the first counts.
static void describe_clips(comparison *comparison, const studio_animation *before, const studio_animation *after) {
    for (size_t i = 0; i < before->clip_count; i++) {
        const ofs_frame_range *clip = &before->clips[i];
        if (ofs_studio_find_clip(before, clip->name) == clip) {
            describe_clip(comparison, clip, ofs_studio_find_clip(after, clip->name));
        }
    }
    for (size_t i = 0; i < after->clip_count; i++) {
        if (!ofs_studio_find_clip(before, after->clips[i].name)) {
            describe_clip(comparison, NULL, &after->clips[i]);
        }
    }
}

void ofs_describe_animation_changes(comparison *comparison) {
    const studio_animation *before = &comparison->before.file->animation;
    const studio_animation *after = &comparison->after.file->animation;
    if (before->duration != after->duration && !comparison->clip) {
        ofs_text_format(&comparison->line, "timeline: duration changed from %d to %d frames", (int)before->duration,
                        (int)after->duration);
        ofs_send_change(comparison);
    }
    if (!ofs_same_numbers(&before->speed, &after->speed, 1)) {
        text_add(&comparison->line, "timeline: speed changed from ");
        ofs_add_numbers(&comparison->line, &before->speed, 1);
        text_add(&comparison->line, " to ");
        ofs_add_numbers(&comparison->line, &after->speed, 1);
        ofs_send_change(comparison);
    }
    describe_clips(comparison, before, after);
    bool *taken = calloc(before->track_count + 1, sizeof *taken);
    if (taken) {
        describe_tracks(comparison, taken);
    } else {
        ofs_fault_of_memory(comparison->fault);
    }
    free(taken);
}
