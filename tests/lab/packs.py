def pack_file(folder, changes):
    """The path of a Running Man pack that makes these changes to the rules as written."""
    path = folder / "ours.toml"
    path.write_text(
        f'game = "running-man"\nextends = "as-written"\nname = "[b]Ours"\n{changes}\n',
        encoding="utf-8",
    )
    return str(path)
