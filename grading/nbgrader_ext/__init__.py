"""Our part in nbgrader's own commands, its exchange and Formgrader."""
