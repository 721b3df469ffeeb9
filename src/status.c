#include <gtelight/status.h>

const char *gtl_status_message(gtl_status status) {
    switch (status) {
#define GTL_STATUS_CASE(name, message)                                                             \
    case name:                                                                                     \
        return message;
        GTL_STATUSES(GTL_STATUS_CASE)
    }
    return "unknown status";
}
