"""Figures as Markdown tables, a row at a time."""

import os


def heading(title: str, *columns: str) -> None:
    print(f"\n{title} (load average {os.getloadavg()[0]:.1f})\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
