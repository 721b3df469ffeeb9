gtelight_tool_library(scene SOURCES scene.c staging.c surface.c
                      LINK tools_base tools_image PkgConfig::cglm)
