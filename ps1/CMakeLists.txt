# Start-up and drivers. Headers are included as "ps1/file.h".
add_library(ps1_system STATIC start.S gpu.c memory.c pad.c screen.c text.c)
gtelight_strict(ps1_system)
target_compile_options(ps1_system PRIVATE -O2)
target_include_directories(ps1_system PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ps1_system PUBLIC gtelight)

add_subdirectory(player)
