"""Reports: making, saving, ranking, comparing and rendering them."""
