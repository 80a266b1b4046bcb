"""A setting's check, flag and fingerprint all follow from its field."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import click
import pytest
from click.testing import CliRunner

from readability_loaders import Options
from readability_loaders.cli import main
from readability_loaders.cli.flags import flags_of, job_of
from readability_loaders.errors import OptionError
from readability_loaders.loading import Job
from readability_loaders.loading.job import SETTINGS
from readability_loaders.loading.settings import RunSettings
from readability_loaders.settings import Settings, setting, settings_of
from readability_loaders.sources.settings import FetchSettings, SourceSettings
from readability_loaders.sync.fingerprint import settings_fingerprint

FERRY = str(Path(__file__).parents[1] / "examples/pages/news-ferry.html")


@dataclass(frozen=True, kw_only=True)
class Later(Options):
    """`Options` as a later release might have it."""

    tables: bool = True
    depth: int = setting(2, "How deep.", least=1)
    style: Literal["wide", "narrow"] = setting("wide", "How wide.")
    labels: tuple[str, ...] = setting((), "A label.")


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"tables": "no"}, "tables must be True or False, not 'no'"),
        ({"tables": 1}, "True or False"),
        ({"tables": None}, "True or False"),
        ({"depth": 0}, "depth must be a whole number above 0"),
        ({"depth": 2.0}, "whole number"),
        ({"style": "tall"}, "one of 'wide', 'narrow'"),
        ({"labels": [1]}, "takes text"),
    ],
)
def test_a_new_field_is_checked_by_its_type(wrong, message):
    with pytest.raises(OptionError, match=message):
        Later(**wrong)


def test_a_field_that_nothing_would_check_cannot_be_declared():
    @dataclass(frozen=True)
    class Unchecked(Settings):
        table: Mapping[str, str] | None = None

    with pytest.raises(TypeError, match="declare it with clean="):
        Unchecked()


def test_a_new_field_is_a_flag():
    @click.command()
    @flags_of(Later)
    def command(**flags):
        print(json.dumps([flags[name] for name in ("tables", "depth", "style", "labels")]))

    typed = "--no-tables --depth 3 --style narrow --label a --label b".split()
    assert json.loads(CliRunner().invoke(command, typed).output) == [False, 3, "narrow", ["a", "b"]]
    assert "How deep.  [default: 2]" in CliRunner().invoke(command, ["--help"], terminal_width=200).output


def test_a_new_field_changes_the_fingerprint_only_when_it_is_set():
    def fingerprint(**settings):
        return settings_fingerprint(Job(**settings), None)

    assert fingerprint(options=Later()) == fingerprint() == fingerprint(timeout=3, workers=2)
    assert fingerprint(options=Later(tables=False)) != fingerprint()
    assert fingerprint(mode="chunks", context="site") != fingerprint(mode="chunks", context=True)


def _settings_of(command):
    names = {parameter.name for parameter in main.commands[command].params}
    return {"format" if name == "text_format" else name for name in names}


_FOR_CHUNKS = {"max_tokens", "overlap", "tokenizer", "context", "text_fragments", "term_headings"}
_FOR_SITES = {each.name for each in settings_of(SourceSettings)[len(settings_of(FetchSettings)) :]}
_FOR_RUNS = {"positions", *(each.name for each in settings_of(RunSettings))} - {"sites"}


@pytest.mark.parametrize(
    ("command", "not_for_it"),
    [
        ("load", _FOR_CHUNKS),
        ("chunk", {"mode"}),
        ("sync", {"mode", "on_error"}),
        ("audit", {"mode", "on_error"}),
        ("explain", {"mode", *_FOR_SITES, *_FOR_RUNS}),
    ],
)
def test_every_setting_is_a_flag_of_every_command_that_it_applies_to(command, not_for_it):
    assert SETTINGS.keys() - _settings_of(command) == {"client", *not_for_it}


def test_only_the_rules_constants_are_missing_from_the_help():
    rules = (Path(__file__).parents[1] / "docs/rules.md").read_text(encoding="utf-8")
    hidden = [flag.name for flag in main.commands["chunk"].params if getattr(flag, "hidden", False)]
    assert hidden and [name for name in hidden if f"`{name}=" not in rules] == []


@pytest.mark.parametrize(
    ("typed", "settings"),
    [
        (["--no-trust-env"], {"trust_env": False}),
        (["--requests-per-second", "inf"], {"requests_per_second": float("inf")}),
        (["--context"], {"context": True}),
        (["--context-site"], {"context": "site"}),
        (["--context-site", "--no-context"], {}),
        (["--ca-bundle", FERRY], {"verify_ssl": FERRY}),
        (["--no-sitemap", "--allow-private"], {"sitemap": False, "allow_private": True}),
        (["--char-threshold", "9", "--allow-host", "Wiki"], {"char_threshold": 9, "allow_hosts": ("wiki",)}),
    ],
)
def test_a_flag_reaches_its_setting_and_leaves_the_source_alone(typed, settings):
    with main.commands["chunk"].make_context("chunk", [*typed, "site"]) as context:
        own = {"progress", "on_error"}
        flags = {n: v for n, v in context.params.items() if n.partition("__")[0] in SETTINGS.keys() - own}
        job = job_of(flags, mode="chunks")
    assert context.params["sources"] == ("site",)
    assert {each.name: value for each, value in job.changed_settings()} == {"mode": "chunks", **settings}


def test_on_error_raise_stops_at_the_first_failure_and_keeps_the_old_output(tmp_path):
    output = tmp_path / "out.jsonl"
    output.write_text("old")
    command = ["load", "missing.html", FERRY, "--output", str(output)]
    stopped = CliRunner().invoke(main, [*command, "--on-error", "raise"])
    assert (stopped.exit_code, output.read_text()) == (1, "old") and "missing.html" in stopped.stderr
    assert CliRunner().invoke(main, command).exit_code == 1
    assert json.loads(output.read_bytes())["metadata"]["source"] == FERRY
