gtelight_tool_library(r3000 SOURCES r3000.c LINK gtelight tools_executable)
