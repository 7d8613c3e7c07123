#ifndef OFS_RUNTIME_ERROR_H
#define OFS_RUNTIME_ERROR_H

#include <offstage/base.h>

typedef struct error_report {
    ofs_status status;
    char text[252];
} error_report;

#endif
