include_directories(${PROJECT_SOURCE_DIR}/tests)

gtelight_ps1_executable(draw_chain SOURCES draw_chain.c LINK emulator_guest)
gtelight_ps1_executable(frame_counter SOURCES frame_counter.c)
gtelight_ps1_executable(gte_steps SOURCES gte_steps.c LINK emulator_guest)
gtelight_ps1_executable(scenario SOURCES scenario.c LINK emulator_guest)
