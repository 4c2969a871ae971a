"""The documented limits. Input past one of them is refused quickly."""

TEXT_BYTES = 20_000_000
IMAGE_BYTES = 20_000_000
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")
PARAGRAPHS = 20_000
BLOCK_CHARACTERS = 100_000
NESTING = 32
DICE = 1000
SIDES = 1000
FOES = 100
BOARD_SIDE = 64
NUMBER = 1_000_000_000
STEPS_WITHOUT_QUESTION = 10_000
