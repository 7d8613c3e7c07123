// Traces. One that can be read equals itself and its normal form, and can be compared with any other.
#include "scratch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const scratch given = scratch_with(data, size);
    const scratch normal = scratch_with("", 0);
    FILE *file = fopen(normal.path, "w");
    INSIST(file);
    char message[OFS_MESSAGE_SIZE];
    ofs_status status = ofs_trace_normalize(given.path, write_to, file, message, sizeof message);
    INSIST(!fclose(file) && !status == !*message);
    bool same = false;
    if (!status) {
        INSIST((!ofs_traces_compare(given.path, normal.path, NULL, &same, message, sizeof message) && same) ||
               !puts(message));
    }
    INSIST(!ofs_traces_compare(FIXTURES "/../examples/ease-in-out.trace.jsonl", given.path, NULL, &same, NULL, 0) ==
           !status);
    INSIST(!unlink(given.path) && !unlink(normal.path));
    return 0;
}
