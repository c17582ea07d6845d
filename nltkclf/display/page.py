"""Blocks as a whole HTML page that needs no other file, and runs no script."""

from collections.abc import Iterable, Mapping
from html import escape

from nltkclf.display.blocks import RULE, Block, as_html
from nltkclf.display.text import escaped, printable

_STYLE = f"""
:root {{ color-scheme: light dark }}
body {{ font: 15px/1.45 system-ui, sans-serif; max-width: 72em; margin: 2em auto; padding: 0 1em;
  overflow-wrap: break-word }}
h1 {{ font-size: 1.6em }}
h2 {{ font-size: 1.2em; margin-top: 2em; border-bottom: {RULE} }}
td {{ vertical-align: top }}
tbody tr:nth-child(even) {{ background: rgba(128,128,128,.07) }}
"""


def page(title: object, sections: Mapping[str, Iterable[Block]]) -> str:
    """The page, with a heading per section. It is ASCII, so any encoding can save it."""
    body = "".join(f"<h2>{escaped(name)}</h2>\n{as_html(one)}\n" for name, one in sections.items())
    markup = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(printable(title))}</title>
<style>{_STYLE}</style>
</head>
<body>
<h1>{escaped(title)}</h1>
{body}</body>
</html>
"""
    return markup.encode("ascii", "xmlcharrefreplace").decode()
