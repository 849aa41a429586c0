"""The packs commands."""
