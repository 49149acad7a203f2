"""The Sphinx extension that makes the book live. _config.yml loads it."""

import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from bayeslib.book import cells, maths, progress, prose, search
from bayeslib.book.bundle import bundle_name, course_digest, library_files, write_bundle
from bayeslib.book.cards import TEMPLATES, Homework, Practice
from bayeslib.book.files import BOOK, digest, made_once
from bayeslib.book.guess import Guess
from bayeslib.book.kernel import refuse_failed_cells, use_this_python
from bayeslib.book.licences import licences
from bayeslib.book.vendor import vendor
from bayeslib.practice.course import course_around, use_course

LIVE = "_live"


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the theme, the directives and the steps of the build."""
    use_course(lambda: course_around(Path(app.srcdir)))
    app.add_html_theme("bayeslib", str(BOOK / "theme"))
    app.add_directive("guess", Guess)
    app.add_directive("homework", Homework)
    app.add_directive("practice", Practice)
    app.add_html_math_renderer("typeset", (maths.visit_inline, None), (maths.visit_display, None))
    # When the first of these changes, Sphinx runs every page again.
    app.add_config_value("bayeslib_library", "", "env")
    app.add_config_value("bayeslib_bundle", "", "html")
    for feature in (cells, progress, search):
        feature.register(app)
    app.connect("config-inited", _note_versions)
    app.connect("config-inited", use_this_python)
    app.connect("env-get-outdated", _delete_removed_pages)
    app.connect("doctree-read", refuse_failed_cells)
    app.connect("doctree-read", prose.mark_optional_sections)
    app.connect("doctree-read", prose.tidy_proofs)
    app.connect("env-updated", _rewrite_every_page)
    app.connect("html-page-context", _fill_template)
    app.connect("html-page-context", prose.mend_roles)
    app.connect("html-page-context", maths.typeset_page)
    app.connect("build-finished", _add_live_files)
    return {"parallel_read_safe": False, "parallel_write_safe": True}


def _note_versions(app: Sphinx, config: Config) -> None:
    config.bayeslib_library = digest(library_files(), course_digest())
    config.bayeslib_bundle = f"book-{bundle_name()}"


def _delete_removed_pages(
    app: Sphinx, env: BuildEnvironment, added: set[str], changed: set[str], removed: set[str]
) -> list[str]:
    for page in removed:
        Path(app.outdir, f"{page}.html").unlink(missing_ok=True)
    return []


def _rewrite_every_page(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """Any page may show another's title or theorem number. Writing one does not run it."""
    return env.found_docs


def _fill_template(app: Sphinx, page: str, name: str, context: dict[str, Any], _: object) -> None:
    context["vendor"] = context["pathto"](f"{LIVE}/{vendor().name}", resource=True)
    context["bundle"] = context["pathto"](f"{LIVE}/{app.config.bayeslib_bundle}", resource=True)
    context["contents"] = context["toctree"](maxdepth=2, includehidden=True)
    context["cell_parts"] = TEMPLATES.get_template("cell.html").module
    context["licences"] = licences
    context["author"] = app.config.author


def _add_live_files(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.format != "html":
        return
    live = Path(app.outdir, LIVE)
    third_party, own = live / vendor().name, live / app.config.bayeslib_bundle
    shutil.copytree(vendor() / "site", third_party, dirs_exist_ok=True)
    made_once(own, write_bundle)
    for stale in set(live.glob("*/")) - {third_party, own}:
        shutil.rmtree(stale)
    # myst-nb's tracebacks from an earlier, failed build are not for publishing.
    shutil.rmtree(Path(app.outdir, "reports"), ignore_errors=True)
    # Without this file, GitHub Pages leaves out folders whose names start with an underscore.
    Path(app.outdir, ".nojekyll").touch()
