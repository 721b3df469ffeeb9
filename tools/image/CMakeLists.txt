gtelight_tool_library(image SOURCES decode.c image.c png.c stb_formats.c webp.c
                      LINK tools_base PkgConfig::spng PkgConfig::stb PkgConfig::webp)
