gtelight_ps1_executable(player SOURCES controls.c drawing.c main.c overlay.c)
