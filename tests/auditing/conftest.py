from tests.sources.server import names, server

__all__ = ["names", "server"]
