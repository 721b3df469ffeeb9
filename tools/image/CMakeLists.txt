gtelight_tool_library(image SOURCES decode.c image.c png.c stb_formats.c
                      LINK tools_base PkgConfig::spng PkgConfig::stb)
