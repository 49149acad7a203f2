"""The command line: argument parsing only. Each command imports what it needs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(
    help="A course on Bayesian reasoning: build the book, get the exercises, grade them.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


@contextmanager
def _explained(extra: str = "") -> Iterator[None]:
    """Turn a user's error, or a missing extra, into one message and exit code 1."""
    try:
        yield
    except ModuleNotFoundError as error:
        from bayeslib.install import install_command

        message = f"This command needs {error.name}. Install it with:\n  {install_command(extra)}"
        raise SystemExit(message) from None
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}." if error.filename else error
        raise SystemExit(f"Error: {cause}") from None
    except ValueError as error:
        raise SystemExit(f"Error: {error}") from None


@app.callback()
def _before_any_command() -> None:
    from bayeslib.practice.course import course_folder, own_course

    if isinstance(sys.stdout, TextIOWrapper):  # a pipe on Windows cannot spell every name
        sys.stdout.reconfigure(errors="backslashreplace")
    if course_folder() != own_course():
        typer.echo(f"Using the course in {course_folder()}", err=True)


@app.command()
def book(
    out: Annotated[Path, typer.Option(help="Where the site goes.")] = Path("_build/html"),
    serve: Annotated[bool, typer.Option("--serve", help="Open the site on localhost.")] = False,
    port: Annotated[int, typer.Option(help="The port for --serve.")] = 8000,
) -> None:
    """Build the book as a static site."""
    with _explained("book"):
        from bayeslib.book.build import build_site
        from bayeslib.book.serve import serve_site
        from bayeslib.practice.authoring.validation import require_valid_course

        require_valid_course()
        build_site(out)
        if serve:
            serve_site(out, port)


@app.command()
def exercises(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the notebooks go.")],
    solved: Annotated[bool, typer.Option("--solved", help="Fill in the answers.")] = False,
    portable: Annotated[
        bool, typer.Option("--portable", help="Make them run where bayeslib is not installed.")
    ] = False,
) -> None:
    """Write one exercise notebook per chapter. An existing file is never overwritten."""
    with _explained():
        from bayeslib.practice.authoring.validation import require_valid_course
        from bayeslib.practice.notebooks.chapter import write_notebooks

        require_valid_course()
        for path, written in write_notebooks(folder, solved=solved, portable=portable).items():
            typer.echo(f"Wrote {path}" if written else f"Kept {path}: it is already there")


@app.command()
def preview(
    picks: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PICK]...",
            help="A chapter's number or name, an exercise's id, or a file in --private. The "
            "default is all of --private, or else the whole bank.",
        ),
    ] = None,
    private: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder of your exercises.")
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Only look for faults.")] = False,
    out: Annotated[
        Path, typer.Option(metavar="DIR", file_okay=False, help="Where preview.html goes.")
    ] = Path("_build"),
) -> None:
    """Show exercises as students will see them, with answers and slips. Exits 1 on a fault."""
    with _explained("grade"):
        from bayeslib.grading.reports.preview_page import preview

        report, faulty = preview(picks or [], private, None if check else out / "preview.html")
    typer.echo(report)
    raise typer.Exit(int(faulty))


@app.command()
def assign(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Such as hw1.")],
    picks: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PICK[=POINTS]]...",
            help="A chapter's number or name, an exercise's id, or a file in --private. Each "
            "exercise has its own points, usually 1, unless you give them; =0 leaves it out.",
        ),
    ] = None,
    private: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder of your exercises to pick from.")
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where handout/ and keys/ go.")] = Path(),
    paper: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Also write N versions to print, and their answers."),
    ] = None,
    amend: Annotated[
        bool, typer.Option("--amend", help="Correct the key's answers. The handout stays valid.")
    ] = False,
) -> None:
    """Make a graded assignment: one notebook for the class, and a private key."""
    with _explained("grade"):
        from bayeslib.grading.reports.printing import write_papers
        from bayeslib.grading.setting.amending import amend_assignment
        from bayeslib.grading.setting.compose import write_assignment

        name = name.removesuffix(".ipynb")
        write = amend_assignment if amend else write_assignment
        typer.echo(write(name, picks or [], private, out, paper or 0))
        if paper:
            typer.echo(write_papers(name, paper, out))


@app.command()
def grade(
    out: Annotated[
        Path,
        typer.Option(
            metavar="DIR",
            file_okay=False,
            help="Where the results go. It remembers its class, key, roster, column and timeout.",
        ),
    ],
    source: Annotated[
        Path | None,
        typer.Argument(
            metavar="[PATH]",
            help="A notebook, a folder, or a platform's zip. Without it, the class in --out.",
        ),
    ] = None,
    assignment: Annotated[
        str | None,
        typer.Option(
            metavar="NAME_OR_KEY",
            help="A key's path, the name of an assignment in keys/, or a chapter. "
            "The default is the chapter that most notebooks match.",
        ),
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The platform's gradebook or worksheet, to fill in."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The roster's column for these marks.")
    ] = None,
    out_of: Annotated[
        float | None,
        typer.Option(metavar="POINTS", min=0.01, help="What that column takes for full marks."),
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="STUDENT", help="Take a student out of the class. May be repeated."),
    ] = None,
    solutions: Annotated[
        bool, typer.Option("--solutions", help="Put the solutions in the feedback.")
    ] = False,
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", min=0.1, help="The time allowed for one cell (20)."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Notebooks at a time (cores + 1)."),
    ] = None,
    plain_names: Annotated[
        bool, typer.Option("--plain-names", help="Do not read file names as a platform's.")
    ] = False,
    gradescope: Annotated[
        bool, typer.Option("--gradescope", help="PATH is one student's; write results.json.")
    ] = False,
    trust_submissions: Annotated[
        bool,
        typer.Option(
            "--trust-submissions", help="Run students' code unconfined, with all your rights."
        ),
    ] = False,
) -> None:
    """Run hand-ins under nbval, and write marks, feedback and a class report."""
    with _explained("grade"):
        from bayeslib.grading.command import carry_out
        from bayeslib.grading.request import Request

        request = Request(
            source=source,
            out=out,
            assignment=assignment,
            roster=roster,
            column=column,
            out_of=out_of,
            without=without or [],
            timeout=timeout,
            jobs=jobs,
            confined=not trust_submissions,
            solutions=solutions,
            plain_names=plain_names,
            gradescope=gradescope,
        )
        try:
            typer.echo(carry_out(request))
        except KeyboardInterrupt:
            typer.echo("\nStopped. Run the same command again to carry on.", err=True)
            raise


@app.command()
def mark(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="What `grade` wrote with --out, or a copy of it.")
    ],
    marker: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who is marking (your login name).")
    ] = None,
    share: Annotated[
        str, typer.Option(metavar="K/N", help="Mark one of N shares of the class, such as 1/2.")
    ] = "1/1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port (any that is free).")
    ] = 0,
) -> None:
    """Open the marking desk: answers in doubt, written answers, reviews and method marks."""
    with _explained("grade"):
        from bayeslib.grading.reports.desk.server import open_desk

        open_desk(folder, marker, share, port)
