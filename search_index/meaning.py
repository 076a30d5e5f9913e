"""The small model that turns text into a vector, so that texts of like meaning lie close together.

It runs on the CPU, in this process. The only request ever made is the one that fetches its two files.
"""

import atexit
import logging
import sys
import threading
from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DIMENSIONS = 384
_WEIGHTS = "onnx/model_quantized.onnx"
_MOST_TOKENS = 256
_LAST_SECONDS = 5
_LETTERS_TO_A_PIECE = 3.3  # the model cuts a word that it never saw into smaller pieces than this

log = logging.getLogger(__name__)


class State(StrEnum):
    OFF = "off"
    LOADING = "loading"
    READY = "ready"
    UNAVAILABLE = "unavailable"


class Model:
    """It does nothing until it is started. Any number of threads and indexes may share it."""

    def __init__(self) -> None:
        self.state = State.OFF
        self._starting = threading.Lock()
        self._settled = threading.Event()
        self._tokenizer: Any = None
        self._session: Any = None
        self.recall = lru_cache(maxsize=4096)(self.embed)
        """`embed` for the short texts that come up again and again."""

    @property
    def ready(self) -> bool:
        return self.state is State.READY

    def start(self, then: Callable[[], object] = lambda: None) -> None:
        """Fetch it if need be and load it, in the background. Only the first call counts."""
        with self._starting:
            if self.state is State.OFF:
                self.state = State.LOADING
                loading = threading.Thread(target=self._load, args=[then], name="meaning", daemon=True)
                loading.start()
                # Python aborts if it ends while a thread is in the runtime. A download is not waited for.
                atexit.register(loading.join, _LAST_SECONDS)

    def wait(self, seconds: float | None = None) -> None:
        """Until it is ready or known to be unavailable, if it was started."""
        if self.state is not State.OFF:
            self._settled.wait(seconds)

    def _load(self, then: Callable[[], object]) -> None:
        try:
            self._tokenizer, self._session = _open()
            self.state = State.READY
        except Exception as error:  # no network, a full disk, a processor that the runtime cannot use
            self.state = State.UNAVAILABLE
            log.warning("Search works on words alone, because %s could not be loaded: %s", REPOSITORY, error)
        self._settled.set()
        if self.ready:
            then()

    def embed(self, text: str) -> Vector:
        """A unit vector. Texts go one at a time, since in a batch each would shift the others' rounding."""
        ids = np.array([self._tokenizer.encode(text.encode(errors="replace").decode()).ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vector = self._session.run(None, given)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    def knows(self, word: str) -> bool:
        """Whether a word means something to it. Made-up words lie close to each other, and mean nothing."""
        pieces = self._pieces(word)
        return word.isascii() and (pieces == 1 or len(word) >= _LETTERS_TO_A_PIECE * pieces)

    def has_word(self, word: str) -> bool:
        """Whether it is a common word, rightly spelt."""
        return self._pieces(word) == 1

    def _pieces(self, word: str) -> int:
        return len(self._tokenizer.encode(word, add_special_tokens=False).ids)


def _open() -> tuple[Any, Any]:
    # These take a second to import, which no command but a search should pay.
    import onnxruntime
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tokenizers import Tokenizer, Truncation

    if not try_to_load_from_cache(REPOSITORY, _WEIGHTS, revision=REVISION):
        # The progress bars that follow name only their files.
        sys.stderr.write("Fetching the model for search by meaning: 23 MB, once.\n")
    tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json", revision=REVISION))
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MOST_TOKENS)
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # the other cores are for play
    weights = hf_hub_download(REPOSITORY, _WEIGHTS, revision=REVISION)
    return tokenizer.compile(), onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
