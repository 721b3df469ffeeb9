find_package(Threads REQUIRED)

gtelight_tool_library(viewer
  SOURCES canvas.c captions.c controls.c flight.c fresh_files.c layout.c light_steps.c live_scene.c
          marker.c overlay.c pack_worker.c ps1_pane.c stage.c viewer.c watch.c window.c
  LINK tools_bake tools_budget tools_compile tools_scene_file tools_pixel tools_render Threads::Threads)
