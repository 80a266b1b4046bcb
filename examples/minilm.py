"""all-MiniLM-L6-v2 on ONNX Runtime, which spares the examples an install of PyTorch.

Needs `pip install onnxruntime "tokenizers>=1" huggingface_hub`. The first use downloads the model (90 MB).
"""

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"  # the ONNX export of sentence-transformers/all-MiniLM-L6-v2
WINDOW = 256  # the model reads no further


class MiniLM:
    def __init__(self, threads: int | None = None) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        self._session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
        tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()

    def count(self, text: str) -> int:
        """The text's length in the model's own tokens, its two markers included."""
        return len(self._tokenizer.encode(text).ids)

    def embed(self, texts: list[str]) -> np.ndarray:
        """One unit vector a text."""
        return np.array([self._embed_one(text) for text in texts])

    # These two are what a LangChain store calls.
    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return self.embed(texts).tolist()

    def embed_query(self, text: str) -> list[float]:
        return self.embed_documents([text])[0]

    def _embed_one(self, text: str) -> np.ndarray:
        *head, end_marker = self._tokenizer.encode(text).ids
        ids = np.array([[*head[: WINDOW - 1], end_marker]], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return vector / np.linalg.norm(vector)
