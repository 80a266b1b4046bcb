"""Where token tables come from, and what a tokenizer may be."""

import random
import subprocess
import sys
import threading

import pytest
import tiktoken.load
import tiktoken.registry

from readability_loaders.chunking import ChunkSettings, encodings
from readability_loaders.errors import OptionError, ReadabilityError
from tests.chunking.promises import cut


@pytest.fixture
def offline(monkeypatch, tmp_path):
    """No table is loaded or cached, and a download fails."""

    def refuse(url):
        raise ConnectionError(url)

    monkeypatch.setattr(tiktoken.registry, "ENCODINGS", {})
    monkeypatch.setattr(tiktoken.load, "read_file", refuse)
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(tmp_path / "cache"))


@pytest.mark.slow
def test_a_bundled_table_loads_without_setting_a_variable_or_writing_a_file():
    script = """
import os, sys
from readability_loaders.chunking.encodings import load_encoding
effects = []
def note(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event in ("os.putenv", "os.unsetenv", "os.mkdir", "socket.getaddrinfo"):
        effects.append(event)
        raise RuntimeError(event)
sys.addaudithook(note)
assert load_encoding("cl100k_base").encode_ordinary("hello world") == [15339, 1917]
assert not effects, effects
"""
    subprocess.run([sys.executable, "-B", "-c", script], check=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cl100k_base", "o200k_base", "o200k_harmony"])
def test_a_bundled_table_gives_tiktokens_own_tokens(offline, monkeypatch, name):
    ours = encodings.load_encoding(name)
    monkeypatch.setattr(tiktoken.load, "read_file", lambda url: encodings._bundled_table(name).read_bytes())
    theirs = tiktoken.get_encoding(name)
    parts = [*"aZé東1/.'\n\r\t🙂\u0301 ", "  ", "'LL", "'s", "camelCase", "HTTP", "2024", "<|endoftext|>"]
    text = "".join(random.Random(0).choices(parts, k=20_000)) + " \n "
    assert ours is not theirs
    assert ours.encode_ordinary(text) == theirs.encode_ordinary(text)


def test_a_damaged_bundled_table_is_not_deleted(offline, monkeypatch, tmp_path):
    table = tmp_path / encodings._bundled_table("cl100k_base").name
    table.write_text("damaged")
    monkeypatch.setattr(encodings, "_bundled_table", lambda name: table)
    with pytest.raises(ReadabilityError):
        encodings.load_encoding("cl100k_base")
    assert table.read_text() == "damaged"


def test_no_table_and_no_network_is_one_clear_error(offline, monkeypatch):
    monkeypatch.setattr(encodings, "find_spec", lambda name: None)
    with pytest.raises(ReadabilityError, match=r"'cl100k_base'.*TIKTOKEN_CACHE_DIR.*llama-index-core"):
        encodings.load_encoding("cl100k_base")


@pytest.mark.slow
def test_a_table_is_at_hand_if_bundled_or_cached(offline, monkeypatch, tmp_path):
    table = encodings._bundled_table("cl100k_base")
    assert encodings.is_at_hand("cl100k_base")
    monkeypatch.setattr(encodings, "find_spec", lambda name: None)
    assert not encodings.is_at_hand("cl100k_base")
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(tmp_path))
    (tmp_path / table.name).write_bytes(table.read_bytes())
    assert encodings.is_at_hand("cl100k_base")
    assert encodings.load_encoding("cl100k_base").name == "cl100k_base"


def test_a_download_that_hangs_is_given_up(offline, monkeypatch):
    released = threading.Event()

    def hang(url):
        released.wait(10)
        raise ConnectionError(url)

    monkeypatch.setattr(tiktoken.load, "read_file", hang)
    monkeypatch.setattr(encodings, "DEADLINE_SECONDS", 0.05)
    with pytest.raises(ReadabilityError, match="timed out"):
        encodings.load_encoding("p50k_base")
    released.set()


@pytest.mark.slow
def test_libraries_load_only_when_needed():
    script = """
import sys
from readability_loaders.chunking import ChunkSettings, chunk_text
settings = ChunkSettings()
assert not {"tiktoken", "sentencex", "regex"} & set(sys.modules)
assert chunk_text("Some text.", settings)[0].tokens == 3
assert "llama_index.core" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "tokenizer",
    [str.split, lambda text: {"input_ids": text.split(), "attention_mask": []}],
    ids=["tokens", "mapping"],
)
def test_a_tokenizer_may_return_its_tokens(write, tokenizer):
    source = write.paragraph(40)
    assert cut(source, 50, tokenizer=tokenizer) == cut(source, 50, tokenizer=lambda text: len(text.split()))


@pytest.mark.parametrize("tokenizer", [str.upper, lambda text: None, lambda text: len(text) / 4])
def test_a_tokenizer_that_does_not_count_is_refused(tokenizer):
    with pytest.raises(OptionError, match="tokenizer must return"):
        ChunkSettings(tokenizer=tokenizer).count("text")


def test_markers_that_a_tokenizer_adds_are_paid_once_a_chunk():
    source = "\n\n".join(["one two"] * 10)
    assert len(cut(source, 22, tokenizer=lambda text: len(text.split()) + 2)) == 1
