"""Books that pick numbers from 0 to 9 and fight by a table. Each gets a rulebook of its own."""
