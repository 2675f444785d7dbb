"""The default embeddings: all-MiniLM-L6-v2, run on this machine's CPU."""

import threading
from functools import cache

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from taskloom_contract.errors import Unavailable

MODEL = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 256
"""What the model was trained to read. The rest of a text does not count towards its vector."""

_loading = threading.Lock()


def embed(texts: list[str]) -> list[list[float]]:
    with _loading:
        tokenizer, session = _model()
    vectors = []
    # One by one, since a batch is padded to its longest text and is no faster on a CPU.
    for text in texts:
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean = session.run(None, inputs)[0][0].mean(axis=0)
        vectors.append((mean / np.linalg.norm(mean)).tolist())
    return vectors


@cache
def _model() -> tuple[CompiledTokenizer, onnxruntime.InferenceSession]:
    """One copy for the process, however many agents use it, since it takes 90 MB."""
    tokenizer = Tokenizer.from_file(_file("tokenizer.json"))
    tokenizer.truncation = Truncation(MAX_TOKENS)
    tokenizer.padding = None
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    path = _file("onnx/model.onnx")
    return tokenizer.compile(), onnxruntime.InferenceSession(
        path, options, ["CPUExecutionProvider"]
    )


def _file(name: str) -> str:
    if isinstance(cached := try_to_load_from_cache(MODEL, name), str):
        return cached
    try:
        return str(hf_hub_download(MODEL, name))
    except Exception as error:
        raise Unavailable(
            f"Cannot download the embedding model ({type(error).__name__}). Run `hf download "
            f"{MODEL} tokenizer.json onnx/model.onnx` where there is a network and copy the "
            "cache (HF_HOME), or pass your own `embed` to `VectorMemory`.",
            code="memory_unavailable",
        ) from None
