gtelight_tool_library(texture
  SOURCES axis.c blobs.c coverage.c detail.c encode.c layout.c mapping.c merge.c pixel_art.c
          repack.c request.c resample.c texture_set.c vram_space.c
  LINK tools_scene)
