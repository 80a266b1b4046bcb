"""Keeps every test on this machine: telemetry is off, and only loopback can be reached."""

import gc
import ipaddress
import os
import socket

import pytest

os.environ.update(
    ANONYMIZED_TELEMETRY="False",
    HF_HUB_DISABLE_TELEMETRY="1",
    LANGCHAIN_TRACING_V2="false",
    LANGSMITH_TRACING="false",
    RAY_USAGE_STATS_ENABLED="0",
)

pytest.register_assert_rewrite("tests.promo_and_encoding_checks", "tests.steering_checks")


def pytest_addoption(parser):
    parser.addoption("--update-expected", action="store_true", help="rewrite tests/snapshots/expected")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Importing the frameworks makes many lasting objects, which the garbage collector need not scan."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    connect = socket.socket.connect

    def guarded(self, address):
        if self.family in (socket.AF_INET, socket.AF_INET6):
            host = address[0]
            assert host == "localhost" or ipaddress.ip_address(host).is_loopback, (
                f"a test tried to reach {host}"
            )
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", guarded)
