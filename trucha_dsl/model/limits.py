"""The limits of the board language. Those on single values are also in the JSON Schema."""

FILE_BYTES = 1 << 20
PARENTS = 16
YAML_DEPTH = 32
YAML_VALUES = 200_000
YAML_TEXT = 2 << 20
IMAGE_BYTES = 5 << 20
SQUARES_LISTED = 100_000
WALK = 20_000
PLAYERS = 12
EFFECT_LENGTH = 10_000
EFFECT_DEPTH = 50
DICE = 10
FACES = 1_000
NUMBER = 1_000_000_000
CHAIN = 100
TURNS_HELD = 99
THROW_NUMBER = 10
THROWS = 100_000
CHOICES = 6
QUESTIONS = 5_000
QUESTION_BYTES = 10 << 20
UNPACKED_BYTES = 30 << 20
SHEET_ROWS = 6_000  # with text: the questions, and room for headings
SHEET_COLUMNS = 100
SHEET_CELLS = 2_000_000  # in a whole .xlsx, with the empty ones that it lists
CELL_LENGTH = 5_000
