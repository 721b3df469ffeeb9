add_library(emulator_guest STATIC guest.c)
gtelight_strict(emulator_guest)
target_compile_options(emulator_guest PRIVATE -O2)
target_include_directories(emulator_guest PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(emulator_guest PUBLIC gtelight::ps1)

add_executable(boot_rom boot_rom.S)
target_include_directories(boot_rom PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests)
gtelight_ps1_image(boot_rom ${CMAKE_CURRENT_SOURCE_DIR}/boot_rom.ld bin)
