from boostviz.cli.main import main

raise SystemExit(main())
