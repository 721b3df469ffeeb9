gtelight_tool_library(budget SOURCES budget.c cpu_work.c gpu_work.c vram_map.c
  LINK tools_compile tools_export tools_render)
