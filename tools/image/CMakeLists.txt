gtelight_tool_library(image SOURCES image.c LINK tools_base PkgConfig::spng)
