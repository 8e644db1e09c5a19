from nightnotes.cli import main

raise SystemExit(main())
