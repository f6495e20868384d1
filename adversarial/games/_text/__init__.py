"""Trees as people type them. `_syntax` finds the brackets, and `_forms` says what they mean."""
