// Unpacking zlib and gzip streams, and base64.
#ifndef OFS_HARNESS_INFLATE_H
#define OFS_HARNESS_INFLATE_H

#include "support/input.h"

// Unpacks at most `*size` bytes of a zlib or gzip stream, and sets `*size` to how many there were. Returns
// OFS_ERROR_FORMAT if the stream is damaged or cut short before that.
ofs_status ofs_inflate(span packed, char *bytes, size_t *size);

// Adds the decoded bytes. Blanks are skipped. False for any other character that is not base64.
bool ofs_decode_base64(const char *encoded, text *bytes);

#endif
