target_sources(welkin-tools-objects PRIVATE bake.c bands.c cube_light.c cubemap.c engine.c file_kind.c inputs.c atlas.c
                                            names.c metadata.c renderer.c resolve_job.c still_files.c stills.c stream.c textures.c
                                            timing.c)
target_compile_definitions(welkin-tools-objects PRIVATE WELKIN_RELEASE="${PROJECT_VERSION}")
