// In place of libFuzzer: gives a target every file of a folder.
#include "fuzz.h"

#include <glob.h>

int main(int argc, char **argv) {
    static uint8_t bytes[1 << 20];
    glob_t found;
    INSIST(argc == 2 && glob(argv[1], 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        puts(found.gl_pathv[i]);
        FILE *file = fopen(found.gl_pathv[i], "rb");
        INSIST(file);
        size_t size = fread(bytes, 1, sizeof bytes, file);
        INSIST(feof(file) && !fclose(file) && !fflush(stdout));
        LLVMFuzzerTestOneInput(bytes, size);
    }
    globfree(&found);
    return 0;
}
