gtelight_tool_library(base SOURCES file.c memory.c report.c LINK PkgConfig::stb m)
