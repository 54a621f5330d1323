"""Real processes on a LAN of network namespaces, joined by one bridge."""

import json
import re
import secrets
import shutil
import subprocess
import sys
import threading
import time

PATIENCE = 60


def eventually(condition, what="the condition"):
    """Bounded only so that a failure ends; nothing is timed."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


class Process:
    """A `roborally` command, and the JSON lines that it has printed, each with its time of arrival.

    With `plain`, whatever else it prints on either stream is kept in `remarks`.
    """

    def __init__(
        self, *arguments, prefix=(), python=sys.executable, program=("-m", "roborally"), plain=False
    ):
        self.lines, self.remarks = [], []
        command = [*prefix, python, *program, *map(str, arguments)]
        self._plain, errors = plain, subprocess.STDOUT if plain else None
        self.popen = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self.popen.stdout:
            for line in self.popen.stdout:
                if self._plain and not line.startswith("{"):
                    self.remarks.append(line.strip())
                else:
                    self.lines.append(json.loads(line) | {"at": time.monotonic()})

    def events(self, event, **fields):
        return [each for each in self.lines if each.get("event") == event and fields.items() <= each.items()]

    def wait_for(self, event, **fields):
        return eventually(lambda: self.events(event, **fields), f"{event} {fields}")[0]

    def wait_for_remark(self, words):
        return eventually(lambda: [each for each in self.remarks if words in each], repr(words))[0]

    def wait_for_members(self, *names):
        def latest():
            last = self.events("members")[-1:]
            return [each for each in last if sorted(each["names"]) == sorted(names)]

        return eventually(latest, f"the members {names}")[0]

    def rounds(self):
        return {each["round"]: each["hashes"] for each in self.events("round")}

    def wait(self):
        status = self.popen.wait(PATIENCE)
        self._reader.join()
        return status

    def kill(self):
        self.popen.kill()
        self.wait()


def one_result(finishers, others=()):
    """All finish alike, and nobody ever saw a round that differs from the final game's."""
    assert [each.wait() for each in finishers] == [0] * len(finishers)
    results = [{**each.events("finished")[0], "at": 0} for each in finishers]
    rounds = finishers[0].rounds()
    assert results == results[:1] * len(results)
    assert list(rounds) == list(range(1, results[0]["rounds"] + 1))
    assert all(each.rounds() == rounds for each in finishers)
    assert all(each.rounds().items() <= rounds.items() for each in others)


class Unavailable(Exception):
    pass


def _ip(*arguments):
    subprocess.run(["ip", *arguments], check=True, capture_output=True)


class Lan:
    def __init__(self, hosts):
        self._name = f"rr{secrets.token_hex(3)}"
        self._switch = f"{self._name}-sw"
        self._namespaces, self._processes = [], []
        try:
            self._add_namespace(self._switch)
        except (OSError, subprocess.CalledProcessError):
            raise Unavailable("network namespaces need Linux, iproute2 and root") from None
        _ip("-n", self._switch, "link", "add", "br0", "type", "bridge")
        _ip("-n", self._switch, "link", "set", "br0", "up")
        for host in range(hosts):
            self._add_namespace(namespace := self._namespace(host))
            veth = ("type", "veth", "peer", "name", "eth0", "netns", namespace)
            _ip("-n", self._switch, "link", "add", f"p{host}", *veth)
            _ip("-n", self._switch, "link", "set", f"p{host}", "master", "br0", "up")
            self.ip(host, "link", "set", "lo", "up")
            self.ip(host, "link", "set", "eth0", "up")
            self.readdress(host, self.address(host))

    def _add_namespace(self, name):
        _ip("netns", "add", name)
        self._namespaces.append(name)

    def _namespace(self, host):
        return f"{self._name}-h{host}"

    def _inside(self, host):
        return ("ip", "netns", "exec", self._namespace(host))

    @staticmethod
    def address(host):
        return f"10.77.0.{host + 1}"

    def ip(self, host, *arguments):
        _ip("-n", self._namespace(host), *arguments)

    def readdress(self, host, address):
        self.ip(host, "addr", "flush", "dev", "eth0")
        if address:
            self.ip(host, "addr", "add", f"{address}/24", "dev", "eth0")

    def add_adapter(self, host, name, address):
        """One that leads nowhere, like a virtual machine's."""
        self.ip(host, "link", "add", name, "type", "veth", "peer", "name", f"{name}-end")
        self.ip(host, "addr", "add", address, "dev", name)
        for end in (name, f"{name}-end"):
            self.ip(host, "link", "set", end, "up")

    def cable(self, host, plugged):
        """The host keeps its address, and its adapter loses or finds the signal."""
        _ip("-n", self._switch, "link", "set", f"p{host}", "up" if plugged else "down")

    def block(self, host, others):
        """Drops, without a word, all that these hosts send to this one."""
        addresses = ", ".join(map(self.address, others))
        self.firewall(host, f"ip saddr {{ {addresses} }} drop")

    def firewall(self, host, rule, hook="input"):
        if not shutil.which("nft"):
            raise Unavailable("firewalls need nftables")
        chain = f"type filter hook {hook} priority 0; {rule};"
        subprocess.run(
            [*self._inside(host), "nft", f"table ip wall {{ chain rules {{ {chain} }}; }}"], check=True
        )

    def packets_counted(self, host):
        """By the `counter` in that host's firewall."""
        rules = subprocess.check_output([*self._inside(host), "nft", "list table ip wall"], text=True)
        return int(re.search(r"counter packets (\d+)", rules)[1])

    def unblock(self, host):
        subprocess.run([*self._inside(host), "nft", "delete table ip wall"], check=True)

    def run(self, host, *arguments, **options):
        self._processes.append(Process(*arguments, prefix=self._inside(host), **options))
        return self._processes[-1]

    def close(self):
        for process in self._processes:
            process.kill()
        for name in self._namespaces:
            _ip("netns", "del", name)


NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def seat(lan, count, folder, *flags, rounds=12):
    """Headless peers that find the table by mDNS alone. Nobody can win or go out before the round limit."""
    course = folder / "endless.toml"
    course.write_text(ENDLESS)
    table = ("--course", course, "--peers", count, "--lives", "unlimited", "--max-rounds", rounds)
    return [
        lan.run(host, *way, "--headless", "--name", NAMES[host], "--record", folder / f"{host}.jsonl", *flags)
        for host, way in enumerate([("host", *table), *[("join",)] * (count - 1)])
    ]


# One flag a round, and flags that no program brings within a round of each other.
ENDLESS = f"""version = 1
name = "Shuttle"
board = '''
F1 F3 F5 F7 {". " * 56} F8 F6 F4 F2
D1> D2> D3> D4> {". " * 60}
D5> D6> D7> D8> {". " * 60}
'''
"""
