"""``python -m nltkclf``."""

from nltkclf.cli.main import main

if __name__ == "__main__":
    main()
