"""What a double click on the bundle runs."""

import multiprocessing
import os
import sys
from pathlib import Path

if __name__ == "__main__":
    # A program without a console has neither stream, and the first print would raise.
    sys.stdout = sys.stdout or Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    sys.stderr = sys.stderr or sys.stdout
    # The bots' process is this program started again; here it turns off to its work.
    multiprocessing.freeze_support()

    from roborally.cli import main

    sys.exit(main())
