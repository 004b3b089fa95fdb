"""From a board's files to a Board, in four stages: `document`, `inheriting`, `effects` and `board`."""
