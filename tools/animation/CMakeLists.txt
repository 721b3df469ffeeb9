find_package(GIF REQUIRED)
find_package(ZLIB REQUIRED)

gtelight_tool_library(animation SOURCES apng.c gif.c LINK tools_image tools_texture GIF::GIF ZLIB::ZLIB)
