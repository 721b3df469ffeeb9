# A script: writes OUTPUT, with a line {address, "name", "source"} for each function of the console
# program ELF, in order of address. A source is a path from the top of the project.
#
# The program does not record its sources. Each of OBJECTS lies at its source's path within the
# build tree TREE, so a function is looked up among them by its name and size.

function(list_symbols out)
  execute_process(COMMAND ${NM} --portability --defined-only --numeric-sort ${ARGN}
                  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^ \n]+ [tTW] [0-9a-f]+ [0-9a-f]*" symbols "${text}")
  set(${out} ${symbols} PARENT_SCOPE)
endfunction()

set(fields "^([^ ]+) . f*([0-9a-f]+) ([0-9a-f]*)$")
foreach(object IN LISTS OBJECTS)
  file(RELATIVE_PATH source ${TREE} ${object})
  string(REGEX REPLACE "CMakeFiles/[^/]+/|\\.[a-z]+$" "" source ${source})
  list_symbols(symbols ${object})
  foreach(symbol IN LISTS symbols)
    string(REGEX REPLACE ${fields} "\\1/\\3" key ${symbol})
    set(source/${key} ${source})
  endforeach()
endforeach()

list_symbols(symbols ${ELF})
foreach(symbol IN LISTS symbols)
  string(REGEX MATCH ${fields} matched ${symbol})
  set(source ${source/${CMAKE_MATCH_1}/${CMAKE_MATCH_3}})
  if(source)
    string(APPEND lines "{0x${CMAKE_MATCH_2}, \"${CMAKE_MATCH_1}\", \"${source}\"},\n")
  endif()
endforeach()
file(WRITE ${OUTPUT} "${lines}")
