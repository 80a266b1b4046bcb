"""Which build of the package is in use. `setup.py` compiles this module along with the hot loops."""

IS_COMPILED = not __file__.endswith((".py", ".pyc"))
