target_sources(gtelight PRIVATE divide.c execute.c registers.c)
