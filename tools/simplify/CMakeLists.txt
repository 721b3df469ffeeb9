gtelight_tool_library(simplify SOURCES families.c shape.c simplify.c LINK tools_scene)
