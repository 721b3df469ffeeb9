add_executable(bench_host contenders.c frames.c main.c workload.c)
gtelight_strict(bench_host)
target_compile_definitions(bench_host PRIVATE _GNU_SOURCE)
target_include_directories(bench_host PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_host
  PRIVATE gtelight tools_pipeline tools_scene_file tools_pixel tools_render PkgConfig::jansson
          ${CMAKE_DL_LIBS})
