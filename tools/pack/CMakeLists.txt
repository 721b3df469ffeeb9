gtelight_tool_library(pack
  SOURCES builder.c format1_check.c format1_upgrade.c objects.c upgrade.c whole_blocks.c write.c
  LINK gtelight tools_base)
