# Nothing to declare: this file has setup.py compile compiled.py.
