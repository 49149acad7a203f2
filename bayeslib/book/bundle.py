"""The book's own files for the browser: its script, its styles and the Python that it runs."""

import shutil
from pathlib import Path

import markdown_it
import mdurl

from bayeslib.book.files import BOOK, PACKAGE, digest, files_under, made_once
from bayeslib.book.vendor import vendor
from bayeslib.practice.course import PACKAGED, chapters, packed
from bayeslib.views import STYLESHEET

WEB = BOOK / "web"
BROWSER = BOOK / "browser"
# The Markdown parser, taken from this environment so that the page and the build agree.
BORROWED = (markdown_it, mdurl)


def library_files() -> list[Path]:
    """The files of bayeslib that a page's content can depend on."""
    ignored = (WEB, BROWSER, PACKAGED, PACKAGE / "grading")
    return [path for path in files_under(PACKAGE) if not any(map(path.is_relative_to, ignored))]


def bundle_name() -> str:
    """A name that changes with the contents, so that no browser can hold a stale copy."""
    return digest(
        [*files_under(WEB), *_python_files().values()], vendor().folder.name, course_digest()
    )


def course_digest() -> str:
    """A name that changes with the list of chapters, their exercises and the explorers."""
    return digest([], repr(packed(chapters())))


def write_bundle(folder: Path) -> None:
    """Fill the folder, unless an earlier build did."""
    made_once(folder, _bundle)


def _bundle(folder: Path) -> None:
    # A classic script, because a browser refuses modules on file:// addresses.
    vendor().tool("bundle.js", "iife", folder, WEB / "js/book.js", WEB / "css/book.css")
    shutil.copy(WEB / "js/worker.js", folder)
    shutil.copy(STYLESHEET, folder / "views.css")
    files = {name: path.read_bytes() for name, path in _python_files().items()}
    files |= {f"bayeslib/course/{name}": content for name, content in packed(chapters()).items()}
    vendor().pack("own_code", files, folder / "bayeslib.zst")


def _python_files() -> dict[str, Path]:
    """What runs in the page, by its name in the archive."""
    in_page = [BOOK / "__init__.py", BOOK / "markup.py", *files_under(BROWSER)]
    in_page += [path for path in library_files() if not path.is_relative_to(BOOK)]
    files = {path.relative_to(PACKAGE.parent).as_posix(): path for path in in_page}
    for module in BORROWED:
        package = Path(module.__path__[0])
        for path in sorted(package.rglob("*.py")):
            files[path.relative_to(package.parent).as_posix()] = path
    return files
