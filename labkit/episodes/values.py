"""The values in a world, by the name of the field or table that holds them."""

import re
from collections import defaultdict
from typing import Any

from labkit.episodes.words import Text


class Values:
    """For finding a value like a given one: another order's id, another day."""

    def __init__(self, state: Any) -> None:
        self.by_name: dict[str, dict[Any, None]] = defaultdict(dict)  # dicts, as sets that keep their order
        self._add(state, "")
        self._tables = [table for table in state.values() if table] if isinstance(state, dict) else [state]

    def ids_in(self, text: str) -> list[Any]:
        """The ids of the records that a text names."""
        named, ids = Text(text), list[Any]()
        for table in self._tables:
            if isinstance(table, dict):
                ids += [key for key, row in table.items() if isinstance(row, dict)]
            elif isinstance(table, list):
                ids += [row["id"] for row in table if isinstance(row, dict) and "id" in row]
        return [each for each in ids if isinstance(each, str | int) and each in named]

    def _add(self, value: Any, name: str) -> None:
        if isinstance(value, dict):
            is_table = len(set(map(type, value.values()))) == 1
            for key, each in value.items():
                if is_table and isinstance(key, str | int):
                    self.by_name[name][key] = None
                if isinstance(each, dict) and is_table and name:
                    self._add(each, name + "[]")
                else:
                    self._add(each, name.removesuffix("[]") if key == "id" else str(key))
        elif isinstance(value, list | tuple):
            for each in value:
                self._add(each, name)
        elif isinstance(value, str | int | float):
            self.by_name[name][value] = None

    def __contains__(self, value: object) -> bool:
        return any(value in pool for pool in self.by_name.values())

    def named(self, parameter: str) -> list[Any]:
        """The values of fields with this name, and the keys of tables with it: `order_id` gives orders."""
        wanted = _stem(parameter)
        pools = [pool for name, pool in self.by_name.items() if _stem(name) == wanted]
        return [value for pool in pools for value in pool]

    def like(self, parameter: str, value: Any) -> list[Any]:
        """Others of its sort, by the parameter's name or else by where the value stands."""
        pool = self.named(parameter)
        if value not in pool:
            homes = [each for each in self.by_name.values() if value in each and len(each) > 1]
            pool = [*pool, *(homes[0] if homes else ())]
        return [each for each in dict.fromkeys(pool) if each != value and type(each) is type(value)]


def _stem(name: str) -> str:
    return re.sub(r"^new_|(_id|_number|_name)?s?$", "", name.lower(), count=2)
