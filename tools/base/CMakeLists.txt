gtelight_tool_library(base SOURCES file.c file_output.c memory.c printable.c report.c spelling.c
                                   unique.c value_text.c
                      LINK PkgConfig::cglm PkgConfig::stb PkgConfig::utf8proc ${meshoptimizer_library} m)
