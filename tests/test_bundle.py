import plistlib
import runpy
from pathlib import Path

from net.transport.discovery import SERVICE


def test_the_macos_bundle_asks_for_the_local_network(tmp_path):
    script = runpy.run_path(str(Path(__file__).resolve().parents[1] / ".ci" / "bundle.py"))
    (path := tmp_path / "Info.plist").write_bytes(plistlib.dumps({"CFBundleExecutable": "RoboRally"}))
    script["complete_plist"](path)
    plist = plistlib.loads(path.read_bytes())
    assert [f"{each}.local." for each in plist["NSBonjourServices"]] == [SERVICE]
    assert plist["NSLocalNetworkUsageDescription"] and plist["CFBundleExecutable"] == "RoboRally"
