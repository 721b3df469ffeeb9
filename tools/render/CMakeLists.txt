gtelight_tool_library(render SOURCES ps1_renderer.c LINK gtelight tools_image tools_raster)
