"""The preview of a written answer."""

from bayeslib.book.markup import markdown_html

__all__ = ["markdown_html"]
