gtelight_tool_library(clean SOURCES emission.c emission_method.c texels.c LINK tools_scene)
