"""Pages to chunks to all-MiniLM-L6-v2 to Chroma, then a query. A second run embeds only what changed.

pip install 'readability-loaders[langchain]' langchain-chroma onnxruntime 'tokenizers>=1' huggingface_hub
python examples/rag_langchain.py "How long does the ferry take to charge?" [--pages FOLDER] [--store FOLDER]
"""

import argparse
from pathlib import Path

from chromadb import PersistentClient, Settings
from langchain_chroma import Chroma
from minilm import WINDOW, MiniLM

from readability_loaders.langchain import ReadabilityLoader


def main(question: str, pages: str, folder: str, model: MiniLM) -> None:
    client = PersistentClient(folder, Settings(anonymized_telemetry=False))
    store = Chroma("chunks", model, client=client)
    loader = ReadabilityLoader(
        pages,
        mode="chunks",
        max_tokens=WINDOW,
        tokenizer=model.count,  # the model's own tokens, so that it reads every chunk to its end
        context="site",
        term_headings=True,
        format="text",
        text_fragments=True,
    )
    report = loader.sync(store, state=Path(folder, "state.db"))
    print(f"Embedded {report.added} chunks, deleted {report.deleted}; {len(report.failures)} failures.")

    for passage in store.similarity_search(question, k=3):
        metadata = passage.metadata
        print(f"\n{metadata.get('title', 'Untitled')}, by {metadata.get('byline', 'an unknown author')}")
        print(f"{metadata.get('link', metadata['source'])}\n\n{passage.page_content}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("question", nargs="?", default="How long does the ferry take to charge?")
    parser.add_argument("--pages", default=str(Path(__file__).parent / "pages"))
    parser.add_argument("--store", default="chroma-langchain")
    arguments = parser.parse_args()
    main(arguments.question, arguments.pages, arguments.store, MiniLM())
