"""``python -m pyside``."""

import sys

from pyside.cli.main import main

sys.exit(main())
