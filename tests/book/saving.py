"""What a reader's browser stores, and the file that carries it."""

import json
from pathlib import Path

from tests.book.reading import card_of, settled

# All of localStorage, after some work on chapter 4 in the first release.
FORMAT_1 = json.loads((Path(__file__).parent / "fixtures/format-1.json").read_bytes())
# The same after work on two devices in 0.2.0.
FORMAT_2 = json.loads((Path(__file__).parent / "fixtures/format-2.json").read_bytes())
PROGRESS = "progress"


def stored(page, prefix="bayeslib:"):
    """The text under each key."""
    everything = page.evaluate("({...localStorage})")
    return {key: text for key, text in everything.items() if key.startswith(prefix)}


def store(page, records):
    texts = {k: v if isinstance(v, str) else json.dumps(v) for k, v in records.items()}
    page.evaluate("texts => void Object.assign(localStorage, texts)", texts)


def reset(page):
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset this chapter").click()


def typed_values(page, name):
    """Each version that a record holds, oldest first."""
    entries = json.loads(stored(page)[f"bayeslib:{name}"])["entries"]
    return [each["value"] for each in entries if each["kind"] == "typed"]


def standing(page, exercise_id):
    return card_of(page, exercise_id).locator(".standing")


def save_progress(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save progress to a file").click()
    return download.value.path().read_bytes()


def restore_progress(page, content):
    """What the page says about a file."""
    card = page.locator("[data-progress=file]")
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": content}
    card.locator("[type=file]").set_input_files(content if isinstance(content, Path) else file)
    settled(card)
    return card.get_by_role("status").inner_text()
