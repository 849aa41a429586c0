"""The play commands."""
