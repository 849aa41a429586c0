"""How each game is drawn. Each module is a `regions.Look`."""
