find_package(GIF REQUIRED)
find_package(ZLIB REQUIRED)

gtelight_tool_library(image
  SOURCES apng.c decode.c gif.c image.c indexed.c png.c quantize.c stb_formats.c webp.c
  LINK tools_base GIF::GIF PkgConfig::spng PkgConfig::stb PkgConfig::webp ZLIB::ZLIB)
