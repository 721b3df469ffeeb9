pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)

gtelight_tool_library(pixel
  SOURCES context.c frame.c geometry.c lights.c picture.c pixel_renderer.c program.c target.c
          textures.c view.c
  LINK tools_scene PkgConfig::epoxy PkgConfig::sdl2)
set_source_files_properties(program.c PROPERTIES
  COMPILE_DEFINITIONS SHADER_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
  OBJECT_DEPENDS
    "${CMAKE_CURRENT_SOURCE_DIR}/mesh.vert.glsl;${CMAKE_CURRENT_SOURCE_DIR}/mesh.frag.glsl")
