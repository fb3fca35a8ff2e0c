"""Trains, evaluates and exports Lyco's segmentation networks."""

import argparse
import sys

from .commands import compare, compose, convert, evaluate, export, fine_tune, train
from .errors import InputError

COMMANDS = (train, fine_tune, evaluate, export, compare, convert, compose)
REFUSED, INTERRUPTED = 2, 130


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("lyco-training", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in COMMANDS:
        name = module.__name__.rpartition(".")[2].replace("_", "-")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.configure(command)
    args = parser.parse_args(arguments)
    try:
        args.run(args)
    except (InputError, OSError) as error:
        print(f"{error}.", file=sys.stderr)
        return REFUSED
    except KeyboardInterrupt:
        print("Stopped. A training run is saved every minute: add --resume to go on with it.", file=sys.stderr)
        return INTERRUPTED
    return 0


if __name__ == "__main__":
    sys.exit(main())
