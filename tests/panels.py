"""Reading a widget and pressing its buttons, with no browser."""

import html
import re


def said(panel):
    return html.unescape(re.search(r'role="status">(.*?)</div>', panel._html)[1])


def press(panel, label):
    button = next(
        b for b in re.findall("<button.*?</button>", panel._html) if label in html.unescape(b)
    )
    panel._act(*re.search(r'data-action="(.*?)" value="(.*?)"', button).groups())
