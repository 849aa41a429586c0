"""Words into sound. This alone imports Piper, and only the worker imports this."""

import json
import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy
import onnxruntime
from piper import PiperConfig, PiperVoice

from lastroll.speech import wav

MOST_LOADED = 3  # voices
MOST_THREADS = 4
LOUDNESS, PEAK, SILENCE = 0.14, 0.97, 0.01  # as shares of the loudest sample that there can be
MARGIN_SECONDS = 0.04  # of quiet that is kept at each end, for soft first and last sounds
PAUSE_SECONDS = {".": 0.25, "!": 0.25, "?": 0.25, ",": 0.08, ":": 0.2, ";": 0.15}


class _Session(onnxruntime.InferenceSession):  # type: ignore[misc]
    """A model whose runs can be stopped from another thread, though Piper makes them."""

    stopper = None

    def run(self, output_names: Any, input_feed: Any, run_options: Any = None) -> Any:
        return super().run(output_names, input_feed, self.stopper)


class Take:
    """One recording of some words, which another thread may call off."""

    def __init__(self, model: str, words: str) -> None:
        self._model, self._words = model, words
        self._stopper = onnxruntime.RunOptions()

    def call_off(self) -> None:
        self._stopper.terminate = True

    def record(self) -> bytes:
        """A WAV file, or nothing if there are no words or it was called off."""
        voice = _load(self._model)
        voice.session.stopper = self._stopper
        try:
            return _say(voice, self._words) if self._words else b""
        except Exception:
            if self._stopper.terminate:
                return b""
            raise


@lru_cache(maxsize=MOST_LOADED)
def _load(model: str) -> PiperVoice:
    onnxruntime.disable_telemetry_events()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # Left alone it takes every core, and spins on them between lines. The game needs some too.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = max(1, min(MOST_THREADS, (cores or 1) // 2))
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    settings = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    voice = PiperVoice(_Session(model, options, providers=["CPUExecutionProvider"]), settings)
    _say(voice, "Ready.")  # The first words are slow, and they prove the voice.
    return voice


def _say(voice: PiperVoice, words: str) -> bytes:
    """A piece as loud as any other, which starts at once and ends with its mark's pause."""
    rate = voice.config.sample_rate
    # With no mark at its end, a piece cut from a sentence would fall as if it were the end of one.
    chunks = voice.synthesize(words if words[-1] in PAUSE_SECONDS else f"{words},")
    sound = numpy.concatenate([numpy.zeros(1), *(chunk.audio_float_array for chunk in chunks)])
    if len(heard := numpy.flatnonzero(abs(sound) > SILENCE)):
        margin = int(MARGIN_SECONDS * rate)
        sound = sound[max(0, heard[0] - margin) : heard[-1] + margin]
        sound *= min(LOUDNESS / sound.std(), PEAK / abs(sound).max())
    pause = numpy.zeros(int(PAUSE_SECONDS.get(words[-1], 0) * rate))
    return wav.encode((numpy.concatenate([sound, pause]) * 32767).astype("int16").tobytes(), rate)
