add_library(gtelight STATIC
  status.c
  math/matrix.c math/sine.c math/vector.c
  light/fog.c light/gte_state.c light/project.c light/rig.c
  view/camera.c view/draw_list.c view/object.c view/view.c
  mesh/draw.c mesh/faces.c mesh/polygon.c mesh/sphere.c mesh/vertex_cache.c
  pack/contents.c pack/draw.c pack/open.c)
add_library(gtelight::gtelight ALIAS gtelight)
gtelight_strict(gtelight)
target_compile_features(gtelight PUBLIC c_std_11)
target_include_directories(gtelight
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(gtelight PRIVATE -ffreestanding -fno-stack-protector)
endif()
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^mips")
  set_target_properties(gtelight PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_subdirectory(gte)
  add_subdirectory(simd)
endif()
