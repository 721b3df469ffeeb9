# gtelight_add_pack(TARGET INPUT OUTPUT [OPTIONS ...] [DEPENDS ...])
#
# Runs `gtelight export INPUT -o OUTPUT OPTIONS` before TARGET is compiled. OUTPUT, a .h, .gtl or
# .tim, goes in the current binary folder, and TARGET can include it by its name. It is made again
# when a model, material or image beside INPUT or in its textures/ changes; list others in DEPENDS.
#
# The command runs on the PC, so a console build finds it on PATH or takes -DGTELIGHT_COMMAND.
if(NOT GTELIGHT_TOOLS)
  find_program(GTELIGHT_COMMAND gtelight NO_CMAKE_FIND_ROOT_PATH)
endif()

function(gtelight_add_pack target input output)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "OPTIONS;DEPENDS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gtelight_add_pack: put OPTIONS or DEPENDS before ${arg_UNPARSED_ARGUMENTS}")
  elseif(TARGET gtelight_cli)
    set(command gtelight_cli)
  elseif(GTELIGHT_COMMAND)
    set(command ${GTELIGHT_COMMAND})
  else()
    message(FATAL_ERROR "gtelight_add_pack: install the gtelight command, or set GTELIGHT_COMMAND")
  endif()

  cmake_path(ABSOLUTE_PATH input NORMALIZE)
  cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
  cmake_path(GET input PARENT_PATH input_folder)
  cmake_path(GET output PARENT_PATH output_folder)
  file(GLOB neighbours LIST_DIRECTORIES false ${input_folder}/* ${input_folder}/textures/*)
  foreach(path IN LISTS neighbours)
    string(TOLOWER ${path} lower_case)
    if(lower_case MATCHES "\\.(gltf|glb|bin|obj|mtl|fbx|ply|png|jpe?g|bmp|tga)$")
      list(APPEND arg_DEPENDS ${path})
    endif()
  endforeach()

  file(MAKE_DIRECTORY ${output_folder})
  add_custom_command(OUTPUT ${output} VERBATIM
    COMMAND ${command} export ${input} -o ${output} ${arg_OPTIONS}
    DEPENDS ${command} ${input} ${arg_DEPENDS})
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} PRIVATE ${output_folder})
endfunction()
