# gtelight_add_pack(TARGET INPUT OUTPUT [OPTIONS ...])
#
# Runs `gtelight export INPUT -o OUTPUT OPTIONS` before TARGET is compiled. OUTPUT, a .h, .gtl or
# .tim, goes in the current binary folder, and TARGET can include it by its name. It is made again
# when any file that the command read has changed. Call this in the folder that made TARGET.
#
# The command runs on the PC: it is the installed package's, the one on PATH, or GTELIGHT_COMMAND.
function(gtelight_add_pack target input output)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" OPTIONS)
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gtelight_add_pack: put OPTIONS before ${arg_UNPARSED_ARGUMENTS}")
  endif()
  get_target_property(target_folder ${target} BINARY_DIR)
  if(NOT target_folder STREQUAL CMAKE_CURRENT_BINARY_DIR) # its rule would be silently left out
    message(FATAL_ERROR "gtelight_add_pack: call it in the CMakeLists.txt that makes ${target}")
  endif()
  if(TARGET gtelight_cli)
    set(command gtelight_cli)
  else()
    find_program(GTELIGHT_COMMAND gtelight NO_CMAKE_FIND_ROOT_PATH)
    set(command ${GTELIGHT_COMMAND})
  endif()
  if(NOT command)
    message(FATAL_ERROR "gtelight_add_pack: install the gtelight command, or set GTELIGHT_COMMAND")
  endif()

  cmake_path(ABSOLUTE_PATH input NORMALIZE)
  cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
  cmake_path(GET output PARENT_PATH output_folder)
  # For Make, CMake adds each new depfile to those before it. A renamed texture would stay in that
  # list, and being absent would put the pack out of date for ever.
  set(merged_depfiles CMakeFiles/${target}.dir/compiler_depend.internal)
  add_custom_command(OUTPUT ${output} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -f ${merged_depfiles}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${output_folder}
    COMMAND ${command} export ${input} -o ${output} --depfile ${output}.d ${arg_OPTIONS}
    DEPENDS ${command} ${input}
    DEPFILE ${output}.d)
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} PRIVATE ${output_folder})
endfunction()
