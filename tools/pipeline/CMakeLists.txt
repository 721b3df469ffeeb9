gtelight_tool_library(pipeline SOURCES pipeline.c shown_term.c
                      LINK tools_bake tools_clean tools_compile tools_simplify)
