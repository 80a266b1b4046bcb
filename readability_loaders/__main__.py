"""`python -m readability_loaders` is the `readability-loaders` command."""

from readability_loaders.cli import main

if __name__ == "__main__":
    main()
