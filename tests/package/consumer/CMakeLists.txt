cmake_minimum_required(VERSION 3.21)
project(consumer C)

find_package(gtelight REQUIRED)
add_executable(example ${EXAMPLE})
target_link_libraries(example PRIVATE gtelight::gtelight)
