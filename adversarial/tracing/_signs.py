"""Finding out whether a function could be a negamax.

With leaves such as 1 and -1, a negamax and a search that always maximises can return the very same
numbers. Only the code tells them apart: a negamax has a minus sign before a value.
"""

import dis
from functools import lru_cache
from types import CodeType

LOOK_BACK = 4  # Instructions. This reaches the "inf" of `-float("inf")`.


@lru_cache(maxsize=1024)
def turns_signs(code: CodeType) -> bool:
    """Tell whether `code` negates anything but infinity or a global constant."""
    instructions = list(dis.get_instructions(code))
    for index, instruction in enumerate(instructions):
        if instruction.opname == "UNARY_NEGATIVE":
            before = instructions[max(0, index - LOOK_BACK) : index]
            is_infinity = any("inf" in str(one.argval).lower() for one in before)
            if not is_infinity and before[-1].opname != "LOAD_GLOBAL":
                return True
    # A lambda's minus sign is more likely to be that of a key for sorting.
    inner = [one for one in code.co_consts if isinstance(one, CodeType)]
    return any(turns_signs(one) for one in inner if one.co_name in ("<genexpr>", "<listcomp>"))
