"""A change to a repository, in each form that it may come: a diff, a folder or a git revision."""
