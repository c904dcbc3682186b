"""Start boostviz from a checkout."""

import multiprocessing

from boostviz.cli.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # The bundle is also the program that its other processes run.
    raise SystemExit(main())
