// The first error of a call. Later errors are dropped, so code may continue and check the status once at the end.
#ifndef OFS_HARNESS_FAULT_H
#define OFS_HARNESS_FAULT_H

#include <offstage/message.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

// Quotes a user's text, but not so much of it that the cause is pushed out of the message.
#define QUOTED "\"%.200s\""

typedef struct fault {
    ofs_status status;
    char text[OFS_MESSAGE_SIZE];
} fault;

// These return false, for the caller to pass on.
PRINTF_LIKE(3) bool ofs_fault(fault *fault, ofs_status status, const char *format, ...);
bool ofs_fault_of_memory(fault *fault);
bool ofs_fault_of_errno(fault *fault, const char *path, const char *attempt);

// Ends a public call: copies the text to the caller's buffer, and returns the status.
ofs_status ofs_fault_deliver(const fault *fault, char *message, size_t message_size);

#endif
