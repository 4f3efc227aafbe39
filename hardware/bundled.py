"""Where `firmware/` and `systemd/` are: inside the package when installed, beside it in a checkout."""

from pathlib import Path


def bundled(folder: str) -> Path:
    package = Path(__file__).parent
    installed = package / "_bundled" / folder
    return installed if installed.is_dir() else package.parent / folder
