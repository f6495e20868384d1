"""The examples of the guides, so that tests can run exactly what a reader would copy."""

import re
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
TEXT = (DOCS / "games.md").read_text(encoding="utf-8")

# From the name of each file that the guide tells a reader to save, to its code.
FILES = dict(re.findall(r"`adversarial/games/(\w+\.py)`:\s+```python\n(.*?)```", TEXT, re.DOTALL))
# The arguments of the one `adversarial` command.
(COMMAND,) = re.findall(r"```sh\npython run.py adversarial (.*?)\n```", TEXT)
# The other examples, which are for a notebook.
CELLS = [
    code
    for code in re.findall(r"```python\n(.*?)```", TEXT, re.DOTALL)
    if code not in FILES.values()
]

# From the name of each file of the chapter in docs/chapters.md, to its text.
CHAPTER_TEXT = (DOCS / "chapters.md").read_text(encoding="utf-8")
CHAPTER_FILES = dict(
    re.findall(r"^\*\*\d\. `(.+?)`.*?^```\w+\n(.*?)^```", CHAPTER_TEXT, re.MULTILINE | re.DOTALL)
)
