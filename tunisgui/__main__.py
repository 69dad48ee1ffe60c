from tunisgui.cli import main

raise SystemExit(main())
