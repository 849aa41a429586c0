"""Live tables: seats, clocks, tools and storage. It knows no game."""
