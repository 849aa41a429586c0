"""Which voices there are, where they are kept, and whether this machine can use them."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from lastroll.engine.data_folder import data_folder

NO_ENGINE = (
    "Speech needs the voice extra. In Last Roll’s folder, run: uv run --extra voice lastroll. "
    "If you did, Piper has no build for this computer and this version of Python."
)


class File(NamedTuple):
    """One of a voice's two files, as its publisher has it. A small one may have no checksum."""

    name: str
    size: int
    sha256: str


class Voice(NamedTuple):
    """A voice whose licence we have checked. A server fetches no other."""

    about: str
    settings: File
    model: File

    @property
    def size(self) -> int:
        return self.settings.size + self.model.size


VOICES = {
    "en_US-john-medium": Voice(
        "An American man. By Bryce Beattie, from public-domain LibriVox recordings",
        File(
            "en_US-john-medium.onnx.json",
            4965,
            "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
        ),
        File(
            "en_US-john-medium.onnx",
            63_531_379,
            "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
        ),
    ),
    "en_US-ljspeech-medium": Voice(
        "An American woman. By Bryce Beattie, from the public-domain LJ Speech recordings",
        File(
            "en_US-ljspeech-medium.onnx.json",
            4972,
            "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
        ),
        File(
            "en_US-ljspeech-medium.onnx",
            63_531_379,
            "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        ),
    ),
}


def voices_folder(chosen: Path | None = None) -> Path:
    default = data_folder() / "voices"
    return (chosen or default).expanduser().absolute()


def model_path(folder: Path, voice: str) -> Path:
    return folder / f"{voice}.onnx"


def is_installed(folder: Path, voice: str) -> bool:
    model = model_path(folder, voice)
    # Unlike `Path.is_file`, this answers False for a folder that we may not read.
    return os.path.isfile(model) and os.path.isfile(f"{model}.json")  # noqa: PTH113


@cache
def has_engine() -> bool:
    return all(map(find_spec, ("piper", "onnxruntime", "huggingface_hub")))


def megabytes(size: int) -> str:
    return f"{size / 1e6:.0f} MB"
