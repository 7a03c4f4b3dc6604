"""Runs opparity from a checkout: python cli.py check"""

from compat.cli import main

if __name__ == "__main__":
    main()
