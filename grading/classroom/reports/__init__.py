"""A class's grades for the instructor: the report, and the grades to export."""
