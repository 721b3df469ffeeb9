if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(host)
endif()
add_subdirectory(console)
