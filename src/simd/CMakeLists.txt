target_sources(gtelight PRIVATE batch.c)
