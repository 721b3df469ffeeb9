# The library as the target `name`. The console's tests build it again at each level of optimisation.
function(gtelight_library name)
  set(sources status.c
    math/matrix.c math/sine.c math/vector.c
    light/fog.c light/gte_state.c light/project.c light/rig.c
    highlight/batch.c highlight/surface.c highlight/table.c
    sources/gather.c sources/inverse_root.c sources/source.c
    view/camera.c view/draw_list.c view/frame.c view/frustum.c view/view.c
    cut/clip.c cut/faces.c cut/facing.c cut/grid.c cut/plan.c
    mesh/budget.c mesh/draw.c mesh/faces.c mesh/highlight_pass.c mesh/lamps.c
    mesh/near_sources.c mesh/polygon.c mesh/shading.c mesh/sphere.c mesh/vertex_cache.c
    pack/contents.c pack/draw.c pack/open.c)
  if(GTELIGHT_FOR_PS1)
    list(APPEND sources cop2/baked.S cop2/batch.S cop2/bytes.c cop2/faces.S cop2/tinted.S)
    list(APPEND sources cop2/marks.S cop2/rig_pass.S cop2/lamp_pass.S)
  else()
    list(APPEND sources highlight/lamp_pass.c highlight/rig_pass.c)
  endif()
  # Right after the lamp pass, which calls it, so that both fit the console's instruction cache.
  list(APPEND sources highlight/half_vector.c)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
  add_library(${name} STATIC ${sources})
  gtelight_strict(${name})
  target_compile_features(${name} PUBLIC c_std_11)
  target_include_directories(${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_compile_options(${name} PRIVATE -ffreestanding -fno-stack-protector)
  if(GTELIGHT_FOR_PS1)
    target_compile_options(${name} PRIVATE -mno-memcpy) # or -Os copies structs a byte at a time
  endif()
endfunction()

gtelight_library(gtelight)
add_library(gtelight::gtelight ALIAS gtelight)
if(NOT GTELIGHT_FOR_PS1)
  set_target_properties(gtelight PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_subdirectory(gte)
  add_subdirectory(simd)
endif()
