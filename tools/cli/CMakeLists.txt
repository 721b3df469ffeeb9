add_executable(gtelight_cli export.c info.c input.c main.c options.c progress.c render.c turntable.c view.c)
gtelight_strict(gtelight_cli)
set_target_properties(gtelight_cli PROPERTIES OUTPUT_NAME gtelight)
target_compile_definitions(gtelight_cli PRIVATE GTELIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(gtelight_cli
  PRIVATE tools_animation tools_bake tools_simplify
          tools_budget tools_compile tools_export tools_import tools_pixel tools_render tools_viewer
          PkgConfig::jansson)
