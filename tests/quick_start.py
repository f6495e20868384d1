"""Settings that make pytest start sooner. It loads this file before any other plugin."""

import gc
import sys

# By default, Python looks for garbage after every 700 new objects. With JAX and Hypothesis
# loaded, that takes a tenth of the tests' time.
gc.set_threshold(50_000)

# nbval needs jsonschema, which would spend a second on loading this checker of web addresses.
# It is optional, and the schema of a notebook holds no address. None makes its import fail.
sys.modules.setdefault("rfc3987_syntax", None)
