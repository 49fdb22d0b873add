target_sources(welkin-core PRIVATE checks.c layers.c evaluate.c prepare.c)
