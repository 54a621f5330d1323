"""Two phones in Chromium, as a process. They play one round, and print what they see as JSON lines.

Its argument is the page's address. Between placing cards and confirming, they wait to be at another computer.
"""

import json
import sys

from tests.web.phones import Phone, launch

WAYS_ON = "[data-name=skip][data-press], [data-name=confirm][data-press]"


def tell(event, **fields):
    print(json.dumps({"event": event, **fields}), flush=True)


def play_until(phones, selector):
    """Skips the playback, and takes the default of any other prompt."""
    while waiting := [phone for phone in phones if not phone.page.locator(selector).count()]:
        for phone in waiting:
            phone.page.evaluate(f"document.querySelector('{WAYS_ON}')?.click()")
            phone.page.wait_for_timeout(300)


def main(url):
    with launch() as browser:
        phones = [Phone(browser, url, reduced_motion="reduce") for _ in range(2)]
        for phone, name in zip(phones, ("Di", "Ed"), strict=True):
            phone.join(name)
        tell("joined")
        play_until(phones, ".hand .card")
        drafts = []
        for phone in phones:
            hand = [card.get_attribute("data-card") for card in phone.page.locator(".hand .card").all()]
            phone.tap("card:3", "card:1")
            drafts.append([hand[3], hand[1], None, None, None])
            phone.wait_for_registers(drafts[-1])
            while not any(f"[{hand[3]},{hand[1]}," in each.get("backup", "") for each in phone.frames):
                phone.page.wait_for_timeout(20)
        tell("drafted", cards=[[int(card) for card in draft[:2]] for draft in drafts])
        for phone, draft in zip(phones, drafts, strict=True):
            phone.page.wait_for_url(lambda address: not address.startswith(url))
            phone.wait_for_registers(draft)
            tell("moved", url=phone.page.url)
            phone.page.reload()
            phone.wait_for_registers(draft)
            phone.tap("card:0", "card:2", "card:4", "confirm")
        play_until(phones, "text=Places")
        for phone in phones:
            tell("done", url=phone.page.url, errors=phone.errors)


if __name__ == "__main__":
    main(*sys.argv[1:])
