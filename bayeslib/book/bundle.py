"""The book's own files for the browser: its script, its styles and the Python that it runs."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import markdown_it
import mdurl

from bayeslib.book.files import BOOK, PACKAGE, digest, files_under
from bayeslib.book.vendor import tool, vendor
from bayeslib.practice.course import PACKAGED, chapters, packed

WEB = BOOK / "web"
BROWSER = BOOK / "browser"
ESBUILD = "node_modules/esbuild/bin/esbuild"
# The Markdown parser, taken from this environment so that the page and the build agree.
BORROWED = (markdown_it, mdurl)


def library_files() -> list[Path]:
    """The files of bayeslib that a page's content can depend on."""
    ignored = (WEB, BROWSER, PACKAGED, PACKAGE / "grading")
    return [path for path in files_under(PACKAGE) if not any(map(path.is_relative_to, ignored))]


def bundle_name() -> str:
    """A name that changes with the contents, so that no browser can hold a stale copy."""
    return digest([*files_under(WEB), *_python_files().values()], vendor().name, course_digest())


def course_digest() -> str:
    """A name that changes with the list of chapters, their exercises and the explorers."""
    return digest([], repr(packed(chapters())))


def write_bundle(folder: Path) -> None:
    """Fill an empty folder."""
    # A classic script, because a browser refuses modules on file:// addresses.
    script = (WEB / "js/book.js", "--format=iife")
    styles = (WEB / "css/book.css", "--loader:.woff2=file")
    output = (f"--outdir={folder}", "--entry-names=[name]")
    tool(ESBUILD, "--bundle", "--minify", *script, *styles, *output)
    shutil.copy(WEB / "js/worker.js", folder)
    with ZipFile(unpacked := folder / "bayeslib.zip", "w") as archive:
        for name, path in _python_files().items():
            archive.writestr(name, path.read_bytes())
        for name, content in packed(chapters()).items():
            archive.writestr(f"bayeslib/course/{name}", content)
    tool("pack.js", "own_code", unpacked, folder / "bayeslib.zst")
    unpacked.unlink()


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
