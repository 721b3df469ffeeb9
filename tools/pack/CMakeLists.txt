gtelight_tool_library(pack SOURCES builder.c LINK gtelight tools_base)
