// Joins the requests that one stored image can serve.
#ifndef TOOLS_TEXTURE_MERGE_H
#define TOOLS_TEXTURE_MERGE_H

#include "texture/request.h"

// Shortens the array, and returns where each of its former requests went. Released with free().
uint32_t *merge_requests(texture_request **requests);

#endif
