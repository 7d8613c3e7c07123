// The pictures and fonts of a page. Each is put into it once, however many nodes and cases show it.
#ifndef OFS_CLI_ART_H
#define OFS_CLI_ART_H

#include "cli.h"

// Writes a script element of that class, with the bytes in base64.
void write_bytes(FILE *page, const char *kind, const char *bytes, size_t size);

// The file's number in the page. -1 if it cannot be read, is too large, or is of a kind that browsers do not show.
int32_t embed_file(FILE *page, const char *path);

// Call it when a page ends.
void forget_embedded_files(void);

#endif
