"""`extends`, `with` and options: one tree from several."""
