"""Start boostviz from a checkout."""

from boostviz.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
