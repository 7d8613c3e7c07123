// Statuses, handles, small value types and limits.
//
// Rules that hold for the whole API:
// - A call that fails returns a status other than OFS_OK, or a null handle. ofs_world_error() then names the cause.
// - A refused call changes nothing. Nothing aborts, exits or prints.
// - Strings and arrays are copied if they are needed after the call. Numbers must be finite.
// - A struct that may grow is passed with its size: call ofs_…_def_init(&def, sizeof def), then change what you need.
#ifndef OFFSTAGE_BASE_H
#define OFFSTAGE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Define it as nothing to keep these names out of the exports of a shared library of your own.
#ifndef OFS_API
#if defined(__GNUC__) && !defined(_WIN32)
#define OFS_API __attribute__((visibility("default")))
#else
#define OFS_API
#endif
#endif

#ifdef __cplusplus
#define OFS_BEGIN_DECLS extern "C" {
#define OFS_END_DECLS }
#else
#define OFS_BEGIN_DECLS
#define OFS_END_DECLS
#endif

OFS_BEGIN_DECLS

/// The numbers never change their meaning.
typedef enum ofs_status {
    OFS_OK = 0,
    OFS_ERROR_ARGUMENT = 1,     ///< A value is missing, not finite or out of range.
    OFS_ERROR_HANDLE = 2,       ///< A handle is null, stale or of another world.
    OFS_ERROR_NAME = 3,         ///< Nothing has that name, or something already does.
    OFS_ERROR_STATE = 4,        ///< The call makes no sense in the world as it is now.
    OFS_ERROR_UNSUPPORTED = 5,  ///< The profile's engine lacks the feature.
    OFS_ERROR_LIMIT = 6,        ///< A stated limit was passed.
    OFS_ERROR_MEMORY = 7,       ///< The allocator returned NULL.
    OFS_ERROR_OVERFLOW = 8,     ///< Under `standard`, a value does not fit a float.
    OFS_ERROR_ENGINE_FAULT = 9, ///< The profile's engine would crash, assert or read undefined memory here.
    OFS_ERROR_FILE = 10,        ///< The harness could not read or write a file.
    OFS_ERROR_FORMAT = 11,      ///< A file or a snapshot breaks its format.
} ofs_status;

enum {
    OFS_FLICKS_PER_SECOND = 705600000, ///< The unit of exact time. Milliseconds and the usual frame rates divide it.
    OFS_MAX_SECONDS = 1000000000,      ///< The longest duration, interval or delay.
    OFS_MAX_WORLD_SECONDS = 12000000,  ///< How long a world's clock runs, scaled or not: about 138 days.
    OFS_MAX_TREE_DEPTH = 1000,         ///< Levels of nodes.
    OFS_MAX_ACTION_DEPTH = 4096,       ///< Levels of actions. In the engines each step of a list is a level.
    OFS_MAX_ACTION_PARTS = 250000,     ///< Parts of one action. A list of n actions adds n - 1 parts to theirs.
    OFS_MAX_NESTED_EASINGS = 32,       ///< Under `standard`: easings and ReverseTimes inside one another.
    OFS_MAX_CALLBACK_DEPTH = 64,       ///< Callbacks inside callbacks.
};

/// Owns everything else. Worlds share nothing, so each may run on a thread of its own.
typedef struct ofs_world ofs_world;

/// A node or a scene. Zero is null. Two handles name the same node if their ids are equal.
typedef struct ofs_node {
    uint64_t id;
} ofs_node;

/// The description of an action: constant, and usable any number of times. Zero is null. See action.h for its lifetime.
typedef struct ofs_action {
    uint64_t id;
} ofs_action;

/// A running action. Zero is null. See playback.h.
typedef struct ofs_playback {
    uint64_t id;
} ofs_playback;

typedef struct ofs_point {
    float x, y;
} ofs_point;

typedef struct ofs_rect {
    float x, y, width, height;
} ofs_rect;

typedef struct ofs_color {
    uint8_t r, g, b;
} ofs_color;

/// The library's version, as "MAJOR.MINOR.PATCH".
OFS_API const char *ofs_version(void);

/// A few words on a status. ofs_world_error() has the particulars.
OFS_API const char *ofs_status_text(ofs_status status);

OFS_END_DECLS

#endif
