"""Question files: the bytes of a spreadsheet, or of GIFT or Aiken text, to questions with their places."""
