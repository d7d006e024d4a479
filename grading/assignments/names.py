"""Which global names a cell binds and uses. A lab's checks need the same, so it lives in labkit."""

from labkit.files.cell_names import Names, names_in

__all__ = ["Names", "names_in"]
