// Plays seeded random worlds. tools/cross builds it for many machines, and each must print hashes.txt.
// It reads and writes only text, on the standard streams, which is all that every target has.
#include "play.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORLD_COUNT = 400,
    MAX_SNAPSHOT_BYTES = 1 << 20,
};

static const char usage[] = "usage: worlds play          a line for each world: seed, profile, last tick, digest\n"
                            "       worlds save          a snapshot from the middle of each world, in hex\n"
                            "       worlds resume        plays on from the snapshots on standard input, like `play`\n"
                            "       worlds ticks SEED    the hash and the digest after each tick of one world\n";

static void finish(play *play) {
    while (play_tick(play)) {
    }
    printf("%" PRIu64 " %s %" PRIu64 " %016" PRIx64 "\n", play->host.seed, ofs_profile_name(play->profile),
           ofs_world_tick(play->world), play->host.digest);
    play_end(play);
}

static bool play_all(reached_features *reached_features) {
    for (uint32_t seed = 0; seed < WORLD_COUNT; seed++) {
        play play;
        play_start(&play, reached_features, seed);
        finish(&play);
    }
    return reached_features_is_complete(reached_features);
}

// Plays up to `most` ticks, and returns how many of them left the world with more to play.
static uint32_t start_and_play(play *play, reached_features *reached_features, uint32_t seed, uint32_t most) {
    play_start(play, reached_features, seed);
    uint32_t ticks = 0;
    while (ticks < most && play_tick(play)) {
        ticks++;
    }
    return ticks;
}

static void save_all(reached_features *reached_features) {
    for (uint32_t seed = 0; seed < WORLD_COUNT; seed++) {
        play play;
        uint32_t wanted = (uint32_t)(scramble(seed) % PLAY_TICKS);
        uint32_t played = start_and_play(&play, reached_features, seed, wanted);
        if (played < wanted) { // It halted, and cannot be saved.
            play_end(&play);
            start_and_play(&play, reached_features, seed, played / 2);
        }
        size_t size;
        const uint8_t *snapshot = play_save(&play, &size);
        for (size_t i = 0; i < 2 * size; i++) {
            putchar("0123456789abcdef"[i % 2 ? snapshot[i / 2] & 15 : snapshot[i / 2] >> 4]);
        }
        putchar('\n');
        play_end(&play);
    }
}

static int hex_digit(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static void resume_all(reached_features *reached_features) {
    static char line[2 * MAX_SNAPSHOT_BYTES];
    static uint8_t snapshot[MAX_SNAPSHOT_BYTES];
    while (fgets(line, sizeof line, stdin)) {
        size_t size = strcspn(line, "\r\n") / 2;
        for (size_t i = 0; i < size; i++) {
            snapshot[i] = (uint8_t)(16 * hex_digit(line[2 * i]) + hex_digit(line[2 * i + 1]));
        }
        play play;
        play_resume(&play, reached_features, snapshot, size);
        finish(&play);
    }
}

static void print_ticks(reached_features *reached_features, uint32_t seed) {
    play play;
    play_start(&play, reached_features, seed);
    for (bool more = true; more;) {
        more = play_tick(&play);
        uint64_t hash = 0;
        (void)ofs_world_hash(play.world, &hash); // It may have halted.
        printf("%" PRIu64 " %016" PRIx64 " %016" PRIx64 "\n", ofs_world_tick(play.world), hash, play.host.digest);
    }
    if (ofs_world_tick(play.world) < PLAY_TICKS) {
        printf("halted: %s\n", ofs_world_error(play.world));
    }
    play_end(&play);
}

int main(int argc, char **argv) {
    static reached_features reached_features;
    const char *mode = argc > 1 ? argv[1] : "";
    bool complete = true;
    if (argc == 2 && strcmp(mode, "play") == 0) {
        complete = play_all(&reached_features);
    } else if (argc == 2 && strcmp(mode, "save") == 0) {
        save_all(&reached_features);
    } else if (argc == 2 && strcmp(mode, "resume") == 0) {
        resume_all(&reached_features);
    } else if (argc == 3 && strcmp(mode, "ticks") == 0) {
        print_ticks(&reached_features, (uint32_t)strtoul(argv[2], NULL, 10));
    } else {
        (void)fputs(usage, stderr);
        return 2;
    }
    return fflush(stdout) == 0 && complete ? EXIT_SUCCESS : EXIT_FAILURE;
}
