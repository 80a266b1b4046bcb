"""`python -m readability_loaders.training`"""

from readability_loaders.training.command import main

if __name__ == "__main__":
    main()
