from credjournal.cli import main

raise SystemExit(main())
