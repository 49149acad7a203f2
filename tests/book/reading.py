"""What a reader does in a page."""

import re
from contextlib import contextmanager

from bayeslib.practice.bank import bank, chapter
from bayeslib.practice.course import chapters
from tests.book.hosting import REPOSITORY

PAGES = re.findall(r"chapters/(\S+)", (REPOSITORY / "_toc.yml").read_text())
VAMPIRES = "04-vampire-problem"
PATIENCE = 60_000
SETTLED = f"""widget => new Promise((resolve, reject) => {{
    const look = () => widget.ariaBusy || resolve();
    new MutationObserver(look).observe(widget, {{attributeFilter: ["aria-busy"]}});
    setTimeout(reject, {PATIENCE}, "still busy");
    look();
}})"""
# `press` uses the mouse, which costs several frames of a long page.
CHECK = f"""async card => {{
    card.querySelector(".primary").click();
    await ({SETTLED})(card);
    return card.dataset.status;
}}"""
BLANK = "chapters/reference/bibliography.html"
FOLLOW = f"""href => new Promise((resolve, reject) => {{
    document.addEventListener("swup:visit:end", () => resolve(), {{once: true}});
    setTimeout(reject, {PATIENCE}, "the page did not change");
    document.querySelector("main").appendChild(
        Object.assign(document.createElement("a"), {{href}})).click();
}})"""
NOTE_LIMITS = """() => {
    Object.assign(window, {limits: [], realSetTimeout: setTimeout});
    setTimeout = (act, delay, ...rest) => {
        if (delay === 10_000) limits.push(act);
        return realSetTimeout(act, delay, ...rest);
    };
}"""
LAPTOP = {"width": 1080, "height": 560}  # With the sidebar, and as few pixels to paint as can be.
PHONE = {"width": 375, "height": 740}
# A section clips what sticks out of it, so each is measured as well as the page.
OVERFLOW = """Math.max(...[...document.querySelectorAll("html, section > section")].map(
    (box) => box.scrollWidth - box.clientWidth))"""
VIOLATIONS = """async (options) => (await axe.run(options)).violations.flatMap(
    ({id, nodes}) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))"""
# The default rules, and one that is still marked experimental.
EVERY_RULE = {
    "resultTypes": ["violations"],
    "rules": {"label-content-name-mismatch": {"enabled": True}},
}


class Reader:
    """One browser profile. It refuses every other origin, and notes whatever goes wrong."""

    def __init__(self, browser, address, **options):
        self.address = address
        self.faults, self.requests = [], []
        self.context = browser.new_context(**{"viewport": LAPTOP} | options)
        self.context.set_default_timeout(PATIENCE)
        self.context.route(re.compile(f"^(?!{re.escape(address)}|blob:|data:)"), self._refuse)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("weberror", lambda thrown: self.faults.append(str(thrown.error)))
        self.context.on("console", self._note)

    def open(self, name):
        page = self.context.new_page()
        page.goto(self._url(name))
        return page

    def turn_to(self, name):
        """Follow a link in the first tab. A page that is already there is left and come back to."""
        page = self.context.pages[0]
        if page.url.partition("#")[0] == self._url(name):
            page.evaluate(FOLLOW, self._url(BLANK))
        page.evaluate(FOLLOW, self._url(name))
        return page

    def forget(self):
        """Leave the page, and erase what the browser has saved."""
        page = self.context.pages[0]
        if page.url != self._url(BLANK):
            self.turn_to(BLANK)
        page.evaluate("localStorage.clear()")

    def _url(self, name):
        return f"{self.address}{name if '.html' in name else f'chapters/{name}.html'}"

    def hold_python(self):
        """Leave Python for ever about to start, for a test that does not need it."""
        self.context.route("**/worker.js*", never_start)
        return self

    def _refuse(self, route):
        self.faults.append(f"A request left the site: {route.request.url}")
        route.abort()

    def _note(self, message):
        if message.type == "error":
            self.faults.append(f"{message.text} {message.location['url']}")


def never_start(route):
    route.fulfill(content_type="text/javascript")


@contextmanager
def ten_seconds_skipped(page, jobs):
    """Once Python has been given so many jobs, move the last one's clock on to its limit."""
    page.evaluate(NOTE_LIMITS)
    yield
    page.wait_for_function(f"() => limits.length === {jobs}")
    page.evaluate("() => { setTimeout = window.realSetTimeout; limits.at(-1)(); }")


def python_ready(page):
    page.locator("html[data-python=ready]").wait_for()
    return page


def card_of(page, exercise_id):
    return page.locator(f'[data-exercise="{exercise_id}"]')


def press(card, name):
    """Press a button, and wait for any work that it starts."""
    card.get_by_role("button", name=name, exact=True).click()
    settled(card)


def settled(widget):
    widget.evaluate(SETTLED)


def enter(card, typed):
    if card.locator(".part").count():
        for label, each in typed.items():
            enter(card.get_by_role("group", name=f"Part {label}"), each)
    elif isinstance(typed, dict):
        for row, text in typed.items():
            card.get_by_label(row, exact=True).fill(text)
    elif card.locator("[type=radio]").count():
        card.locator(f"[type=radio][value={typed}]").check()
    elif card.locator("[type=checkbox]").count():
        for option in card.get_by_role("checkbox").all():
            option.set_checked(option.get_attribute("value") in typed)
    else:
        card.locator("textarea, [type=text]").fill(typed)


def submit(card, typed):
    """The status that an answer gets."""
    enter(card, typed)
    return card.evaluate(CHECK)


def right_answer(problem):
    match problem.question.kind:
        case "number":
            return repr(problem.expected)
        case "table":
            return {row: repr(value) for row, value in problem.expected.items()}
        case "choice" | "choices" | "expression" | "written":
            return problem.expected
        case "parts":
            return {part.question.title: right_answer(part) for part in problem.parts}
    return problem.solution


def wrong_answer(problem):
    match problem.question.kind:
        case "number":
            return _off(problem.expected)
        case "table":
            return {row: _off(value) for row, value in problem.expected.items()}
        case "expression":
            return "p/3"
        case "choice" | "choices":
            return "B" if problem.expected == "A" else "A"
        case "parts":
            return {part.question.title: wrong_answer(part) for part in problem.parts}
        case "written":
            return "It is so."
    # It varies from run to run, as a simulation must.
    return (
        "counter = iter(range(1, 10**6))\n"
        f"def {problem.question.variable}(*args, **kwargs):\n"
        "    return next(counter) / 10**9"
    )


def _off(value):
    return repr(value * 0.77 if value else 0.123)


def first_of_kind(kind):
    """The name of a chapter and one of its problems."""
    exercise = next(each for each in bank() if each.problem().question.kind == kind)
    return next(name for name in chapters() if exercise in chapter(name)), exercise.problem()
