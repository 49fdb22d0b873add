welkin_embed(welkin-core wk_star_catalogue catalogue.bin)
welkin_embed(welkin-core wk_star_catalogue_notice catalogue-licence.txt)
