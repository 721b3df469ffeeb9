gtelight_tool_library(texture
  SOURCES axis.c coverage.c encode.c layout.c mapping.c resample.c texture_set.c
          vram_space.c
  LINK tools_scene)
