"""Pages to chunks to all-MiniLM-L6-v2 to Chroma, then a query. A second run embeds only what changed.

pip install 'readability-loaders[llamaindex]' llama-index-vector-stores-chroma
pip install onnxruntime 'tokenizers>=1' huggingface_hub
python examples/rag_llamaindex.py "How long does the ferry take to charge?" [--pages FOLDER] [--store FOLDER]
"""

import argparse
from pathlib import Path
from typing import Any

from chromadb import PersistentClient, Settings
from llama_index.core import VectorStoreIndex
from llama_index.core.embeddings import BaseEmbedding
from llama_index.vector_stores.chroma import ChromaVectorStore
from minilm import WINDOW, MiniLM
from pydantic import Field

from readability_loaders.llamaindex import ReadabilityReader


class ModelEmbedding(BaseEmbedding):
    model: Any = Field(exclude=True)

    def _get_text_embedding(self, text: str) -> list[float]:
        return self.model.embed([text])[0].tolist()

    def _get_query_embedding(self, query: str) -> list[float]:
        return self._get_text_embedding(query)

    async def _aget_query_embedding(self, query: str) -> list[float]:
        return self._get_text_embedding(query)


def main(question: str, pages: str, folder: str, model: MiniLM) -> None:
    client = PersistentClient(folder, Settings(anonymized_telemetry=False))
    store = ChromaVectorStore(client.get_or_create_collection("chunks"))
    embedding = ModelEmbedding(model=model)
    reader = ReadabilityReader(
        mode="chunks",
        max_tokens=WINDOW,
        tokenizer=model.count,  # the model's own tokens, so that it reads every chunk to its end
        context="site",
        term_headings=True,
        format="text",
        text_fragments=True,
    )
    report = reader.sync(pages, store, embedding, state=Path(folder, "state.db"))
    print(f"Embedded {report.added} chunks, deleted {report.deleted}; {len(report.failures)} failures.")

    retriever = VectorStoreIndex.from_vector_store(store, embedding).as_retriever(similarity_top_k=3)
    for passage in retriever.retrieve(question):
        metadata = passage.metadata
        print(f"\n{metadata.get('title', 'Untitled')}, by {metadata.get('byline', 'an unknown author')}")
        print(f"{metadata.get('link', metadata['source'])}\n\n{passage.text}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("question", nargs="?", default="How long does the ferry take to charge?")
    parser.add_argument("--pages", default=str(Path(__file__).parent / "pages"))
    parser.add_argument("--store", default="chroma-llamaindex")
    arguments = parser.parse_args()
    main(arguments.question, arguments.pages, arguments.store, MiniLM())
