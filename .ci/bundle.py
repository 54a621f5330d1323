"""Builds the stand-alone bundle for this system: uv run --group bundle .ci/bundle.py"""

import argparse
import platform
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from net.transport.discovery import SERVICE
from roborally import RELEASE
from roborally.ui.kit import art

ROOT = Path(__file__).resolve().parent.parent
NAME = "RoboRally"


def build(out: Path, scratch: Path) -> Path:
    """A folder and not one file, which would unpack itself at every start."""
    pygame.image.save(art.sprite("robot-shim", 512), icon := scratch / "icon.png")
    arguments = [
        str(ROOT / ".ci" / "bundle_entry.py"),
        f"--name={NAME}",
        "--onedir",
        "--windowed",
        "--noconfirm",
        "--log-level=WARN",
        f"--icon={icon}",
        "--osx-bundle-identifier=game.roborally.RoboRally",  # macOS files its permissions under this
        f"--paths={ROOT}",
        f"--distpath={out}",
        f"--workpath={scratch}",
        f"--specpath={scratch}",
        "--recursive-copy-metadata=roborally",  # the libraries' licences
        "--hidden-import=_cffi_backend",  # PyNaCl imports it from C
        "--collect-submodules=zeroconf",  # and its compiled modules import one another so
    ]
    for folder in ("assets", "maps"):
        copy = shutil.copytree(ROOT / folder, scratch / folder, ignore=shutil.ignore_patterns("__pycache__"))
        arguments.append(f"--add-data={copy}:roborally/{folder}")
    arguments.append(f"--add-data={ROOT / 'roborally' / 'web' / 'page'}:roborally/web/page")
    subprocess.run([sys.executable, "-m", "PyInstaller", *arguments], check=True)
    if sys.platform != "darwin":
        return out / NAME
    app = out / f"{NAME}.app"
    complete_plist(app / "Contents" / "Info.plist")
    # That broke PyInstaller's ad hoc signature, and macOS would call the program damaged.
    subprocess.run(["codesign", "--force", "--deep", "--sign", "-", app], check=True)
    return app


def complete_plist(path: Path) -> None:
    """Without the keys for the local network, macOS may deny it to the game and never ask the player."""
    keys = {
        "CFBundleShortVersionString": RELEASE,
        "NSBonjourServices": [SERVICE.removesuffix(".local.")],
        "NSLocalNetworkUsageDescription": "RoboRally finds tables on your network, and plays with them.",
    }
    path.write_bytes(plistlib.dumps(plistlib.loads(path.read_bytes()) | keys))


def pack(bundle: Path) -> str:
    """Python's zip files would lose the links that a bundle has on Linux and macOS."""
    name = f"{NAME}-{RELEASE}-{platform.system()}-{platform.machine()}"
    kind = "zip" if sys.platform == "win32" else "gztar"
    return shutil.make_archive(str(bundle.parent / name), kind, bundle.parent, bundle.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, default=ROOT / "dist", help="default: dist")
    out = parser.parse_args().out.resolve()
    with TemporaryDirectory() as scratch:
        bundle = build(out, Path(scratch))
    print(f"Built {bundle}\nGive your guests {pack(bundle)}")


if __name__ == "__main__":
    main()
