"""Other spellings for the keys, values and words of the one language. They are data, in grammar/dialects."""
