"""The `trucha-dsl` command: one small module for each of its commands."""

import sys


def main() -> None:
    try:
        from trucha_dsl.cli.app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        print(file=sys.stderr)
        status = 130
    sys.exit(status)
