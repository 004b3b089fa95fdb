"""A game to print. `contents` describes its pages in plain Python; `pdf` and `html` only bind them."""
