"""What every list of chunks must satisfy. The tests and the corpus benchmark check the same things."""

from itertools import pairwise

from readability_loaders.chunking import ChunkSettings, chunk_text


def broken_promises(source, chunks, max_tokens, count):
    """The names of the promises that the chunks of `source` break."""
    edges = [0, *(edge for chunk in chunks for edge in (chunk.start, chunk.end)), len(source)]
    gaps = zip(edges[::2], edges[1::2], strict=True)
    counts = [count(chunk.text) for chunk in chunks]
    kept = {
        "within budget": all(tokens <= max_tokens for tokens in counts),
        "tokens exact": counts == [chunk.tokens for chunk in chunks],
        "in order": all(before <= after for before, after in pairwise(edges)),
        "nothing lost": not any(source[start:end].strip() for start, end in gaps),
        "offsets exact": all(source[chunk.start : chunk.end] in chunk.text for chunk in chunks),
        "none blank": all(source[chunk.start : chunk.end].strip() for chunk in chunks),
    }
    return [promise for promise, is_kept in kept.items() if not is_kept]


def cut(source, max_tokens, **settings):
    """The chunks of a string, checked against every promise."""
    settings = ChunkSettings(max_tokens, **settings)
    chunks = chunk_text(source, settings)
    assert broken_promises(source, chunks, max_tokens, settings.count) == []
    return chunks
