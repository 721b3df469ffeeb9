gtelight_tool_library(base SOURCES file.c memory.c printable.c report.c unique.c
                      LINK PkgConfig::stb ${meshoptimizer_library} m)
