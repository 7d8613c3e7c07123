#include "support/fault.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool ofs_fault(fault *fault, ofs_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (!fault->status) {
        fault->status = status;
        (void)vsnprintf(fault->text, sizeof fault->text, format, values);
    }
    va_end(values);
    return false;
}

bool ofs_fault_of_memory(fault *fault) {
    return ofs_fault(fault, OFS_ERROR_MEMORY, "%s", ofs_status_text(OFS_ERROR_MEMORY));
}

bool ofs_fault_of_errno(fault *fault, const char *path, const char *attempt) {
    if (errno == ENOMEM) {
        return ofs_fault_of_memory(fault);
    }
    char cause[128] = "";
    (void)strerror_r(errno, cause, sizeof cause);
    return ofs_fault(fault, OFS_ERROR_FILE, "%.1500s: cannot %s: %s", path, attempt, cause);
}

ofs_status ofs_fault_deliver(const fault *fault, char *message, size_t message_size) {
    if (message && message_size) {
        (void)snprintf(message, message_size, "%s", fault->status ? fault->text : "");
    }
    return fault->status;
}
