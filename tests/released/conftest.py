"""Keep nbval from running the learners' notebooks that are stored in each release's folder."""

collect_ignore_glob = ["*.ipynb"]
