gtelight_tool_library(simplify SOURCES shape.c simplify.c LINK tools_scene)
